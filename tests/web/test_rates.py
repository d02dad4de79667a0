from starlette.responses import Response
from starlette.testclient import TestClient

from annotator.web import rates
from annotator.web.guard import Guard


def test_one_flooding_browser_does_not_shut_out_others_at_its_address(sqlite_db, monkeypatch):
    monkeypatch.setattr(rates, "WRITES_PER_BROWSER", 3)
    monkeypatch.setattr(rates, "WRITES_PER_ADDRESS", 6)
    client = TestClient(Guard(Response(), sqlite_db))

    def write(cookie):
        return client.post("/api/save", headers={"Cookie": f"annotator={cookie}"}).status_code

    assert [write("a") for _ in range(4)] == [200, 200, 200, 429]
    assert [write(cookie) for cookie in "bcd"] == [200, 200, 429]
    assert client.get("/").status_code == 200
    monkeypatch.setattr(rates, "WINDOW_SECONDS", 0)
    assert write("a") == 200


def test_following_links_has_its_own_limit(sqlite_db, monkeypatch):
    monkeypatch.setattr(rates, "JOINS_PER_ADDRESS", 1)
    client = TestClient(Guard(Response(), sqlite_db))
    first, second = client.get("/join/a"), client.get("/join/b")
    assert (first.status_code, second.status_code) == (200, 429)
    assert second.headers["retry-after"] == "60"
