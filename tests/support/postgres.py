"""A throwaway PostgreSQL server on loopback."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from tests.support.server import free_port


def find_programs():
    """The folder of initdb and pg_ctl. Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).parent


class Postgres:
    def __init__(self, durable=False):
        self.port = free_port()
        self._durable = durable
        self._numbers = count()
        self._folder = Path(tempfile.mkdtemp(prefix="annotator-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.start()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={'on' if self._durable else 'off'}"
        self._run("pg_ctl", "start", "-w", "-l", self._folder / "log", "-o", options)

    def demand_password(self, password):
        self.execute(f"ALTER USER postgres PASSWORD '{password}'")
        rule = "host all all 127.0.0.1/32 scram-sha-256\n"
        (self._folder / "data" / "pg_hba.conf").write_text(rule, encoding="utf-8")
        self._run("pg_ctl", "stop", "-w")
        self.start()

    def crash(self):
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def remove(self):
        if (self._folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder)

    def new_database(self, like=None, encoding="UTF8"):
        """The URL of a new database: empty, or a copy of the one at `like`."""
        name = f"study_{next(self._numbers)}"
        template = like.rpartition("/")[2] if like else "template0"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template} ENCODING '{encoding}'")
        return self._url(name)

    def drop_database(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def execute(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _url(self, name):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [find_programs() / program, "-D", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, capture_output=True)
