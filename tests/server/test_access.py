import base64
import socket
import sys

import httpx
import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from phasegate.errors import PhasegateError
from phasegate.server.access import Guard, check_exposure
from phasegate.server.local import serve
from phasegate.settings import Settings
from tests.support.servers import TOKEN, Server, free_port

STUDIO = "https://smith.langchain.com"
ROUTES = [
    ("GET", "/"),
    ("GET", "/ok"),
    ("GET", "/openapi.json"),
    ("GET", "/metrics"),
    ("GET", "/dashboard/api/cases"),
    ("GET", "/dashboard/static/main.js"),
    ("POST", "/threads"),
    ("POST", "/runs/stream"),
    ("POST", "/webhook"),
    ("POST", "/internal/truncate"),
    ("POST", "/noauth/threads"),
]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://pages.example.net", "Content-Type": "text/plain"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": f"{STUDIO}.example.net"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
        {"Host": "rebound.example.net", "Origin": "http://rebound.example.net"},
        {"Host": "localhost.example.net", "Sec-Fetch-Site": "same-origin"},
        {"Forwarded": "for=192.0.2.9"},
    ],
    ids=str,
)
def test_no_other_page_or_machine_reaches_any_route(dev, headers):
    for method, path in ROUTES:
        assert dev.http.request(method, path, content="{}", headers=headers).status_code == 403


def test_studio_the_dashboard_and_a_followed_link_get_in(dev):
    asking = {"Origin": STUDIO, "Access-Control-Request-Method": "POST"}
    preflight = dev.http.options("/threads", headers=asking)
    assert preflight.headers["access-control-allow-origin"] in ("*", STUDIO)
    for origin, site in [(STUDIO, "cross-site"), (dev.url, "same-origin")]:
        headers = {"Origin": origin, "Sec-Fetch-Site": site}
        assert dev.http.post("/threads", json={}, headers=headers).status_code == 200
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert "<html" in dev.http.get("/", headers=link).text


def test_the_server_does_not_deploy_itself(dev):
    assert dev.http.get("/deploy").status_code == 403


def open_socket(server, **options):
    thread = server.sdk.threads.create()["thread_id"]
    url = f"ws://127.0.0.1:{server.port}/threads/{thread}/stream/events"
    with connect(url, proxy=None, **options) as opened:
        return opened.response.status_code


def test_websockets_are_guarded_too(dev, team):
    assert open_socket(dev, origin=STUDIO) == 101
    assert open_socket(team, additional_headers={"x-api-key": TOKEN}) == 101
    for server, origin in [(dev, "https://pages.example.net"), (team, None)]:
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(server, origin=origin)


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Authorization": f"Bearer {TOKEN[:-1]}"},
        {"Authorization": "Basic ?"},
        {"x-api-key": "é".encode()},
        {"x-auth-scheme": "langsmith", "Origin": STUDIO},
    ],
    ids=str,
)
def test_with_a_token_every_route_needs_it(team, headers):
    with httpx.Client(base_url=team.url, headers=headers, trust_env=False) as stranger:
        for method, path in ROUTES:
            answer = stranger.request(method, path, content="{}")
            assert answer.status_code == 401
            assert answer.headers["www-authenticate"].startswith("Basic")


def test_a_browser_gives_the_token_as_a_password_and_other_pages_cannot_borrow_it(team):
    password = base64.b64encode(f"anyone:{TOKEN}".encode()).decode()
    browser = {"Authorization": f"Basic {password}", "Host": "cases.example.com"}
    for origin, status in [("https://cases.example.com", 200), ("https://pages.example.net", 403)]:
        answer = team.http.post("/threads", json={}, headers=browser | {"Origin": origin})
        assert answer.status_code == status


@pytest.mark.parametrize("path", ["/webhook", "/threads"])
def test_a_request_over_the_size_limit_is_refused(team, path):
    body = b'{"title": "' + b"x" * 100_000 + b'"}'
    for content in (body, iter([body])):
        assert team.http.post(path, content=content).status_code == 413


def guarded(peer="127.0.0.1", **settings):
    guard = Guard(PlainTextResponse("in"), Settings(**settings))
    return TestClient(guard, "http://localhost", client=(peer, 50000))


def test_without_a_token_another_machine_is_refused_whatever_host_it_names():
    assert guarded().get("/").status_code == 200
    assert guarded("192.0.2.9").get("/").status_code == 403


def test_one_address_is_held_to_its_rate_and_refused_calls_do_not_count(monkeypatch):
    clock = [600.0]
    monkeypatch.setattr("phasegate.server.access.monotonic", lambda: clock[0])
    client = guarded(server={"requests_per_minute": 2})
    client.get("/", headers={"Origin": "https://pages.example.net"})
    answers = [client.get("/") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    clock[0] += int(answers[-1].headers["retry-after"])
    assert client.get("/").status_code == 200


def test_the_settings_can_open_the_health_check_and_change_the_origins():
    client = guarded(token=TOKEN, server={"open_health": True})
    assert [client.get(path).status_code for path in ("/ok", "/info")] == [200, 401]
    client = guarded(server={"origins": ["https://soc.example.com"]})
    assert client.get("/", headers={"Origin": "https://soc.example.com"}).status_code == 200
    assert client.get("/", headers={"Origin": STUDIO}).status_code == 403


@pytest.mark.parametrize("host", ["0.0.0.0", "192.0.2.9", "::", "cases.example.com", "", None])
def test_any_address_but_loopback_needs_a_long_token(host):
    with pytest.raises(PhasegateError, match="needs a token"):
        check_exposure(host, Settings())
    with pytest.raises(PhasegateError, match="at least 16"):
        check_exposure(host, Settings(token="short"))
    check_exposure(host, Settings(token=TOKEN))


def test_serve_does_not_start_unprotected(tmp_path):
    server = Server(tmp_path, "serve", "--host", "192.0.2.9").launch()
    assert server.process.wait() == 1
    assert server.log.read_text().startswith("Other machines could reach 192.0.2.9")


def test_serve_names_a_busy_port_and_does_not_move(tmp_path):
    server = Server(tmp_path, "serve")
    with socket.create_server(("127.0.0.1", server.port)):
        assert server.launch().process.wait() == 1
    (line,) = server.log.read_text().splitlines()
    assert f":{server.port} (Address already in use)" in line


def test_serve_names_the_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "langgraph_api", None)
    with pytest.raises(PhasegateError, match=r'pip install "\.\[server\]"'):
        serve("127.0.0.1", free_port(), print)


def test_serve_leaves_nothing_in_the_working_folder(team):
    ours = {".env", "phasegate.toml", "logs", "home", team.log.name}
    assert {path.name for path in team.folder.iterdir()} == ours
