"""The real server and the real command, each in its own process."""

import socket
import subprocess
import sys
import tempfile
import time

import httpx

COMMAND = [sys.executable, "-m", "annotator"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def location(db):
    """What to pass to --db for an open Database."""
    return str(db.path or db.url.render_as_string(hide_password=False))


def wait_until(condition, seconds=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the awaited condition never came true"
        time.sleep(0.05)
    return value


class Server:
    """`annotator serve` on a free loopback port. It keeps that port across restarts."""

    def __init__(self, study, command=(*COMMAND, "serve"), **process_options):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [*command, "--db", str(study), "--port", str(self.port)]
        self._options = process_options
        self._log = tempfile.TemporaryFile("a+", encoding="utf-8")  # noqa: SIM115
        self.start()

    @property
    def output(self):
        self._log.seek(0)
        return self._log.read()

    def start(self):
        self.process = subprocess.Popen(
            self._command, stdout=self._log, stderr=subprocess.STDOUT, **self._options
        )
        try:
            wait_until(self._answers, 180)
        except BaseException:
            self.kill()
            raise

    def kill(self):
        self.process.kill()
        self.process.wait()

    def client(self, invitation=None):
        """An HTTP client, signed in if given an Invitation."""
        client = httpx.Client(base_url=self.url, timeout=120, trust_env=False, verify=False)
        if invitation:
            assert client.get(invitation.link(self.url)).status_code == 303
        return client

    def _answers(self):
        assert self.process.poll() is None, self.output
        try:
            with self.client() as client:
                return client.get("/_stcore/health").is_success
        except httpx.TransportError:
            return False
