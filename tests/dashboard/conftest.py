import json
import threading

import pytest

import phasegate
from phasegate.cases.case import Case, Setup
from phasegate.cases.record import Record
from phasegate.settings import Settings
from tests.support.analyst import analyst, break_in, finding
from tests.support.browser import browser, page
from tests.support.servers import Server

__all__ = ["browser", "page"]


class Site:
    """A running server with a break-in under its log root, and the ways in that bypass it."""

    def __init__(self, server, experts_may_answer):
        self.url, self.http, self.folder = server.url, server.http, server.folder
        self.experts_may_answer = experts_may_answer
        self.settings = Settings(home=server.home)
        self.alert, self.log = break_in(self.folder / "logs")

    def investigate(self, case, planted="", **options):
        alert = json.loads(self.alert.read_text())
        alert["title"] += planted
        log = self.folder / f"{case}-auth.log"
        log.write_text(self.log.read_text().replace("sysmaint", f"sysmaint {planted}"))
        phasegate.investigate(alert, [log], case=case, settings=self.settings, **options)

    def store(self, cases, **standing):
        record = Record(self.settings)
        for id in cases:
            case = Case(id=id, title="Stored", reasoner="rules", **standing)
            record.create(case, Setup(alert={"title": "Stored"}, logs=[], workflow={}))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    may_answer = threading.Event()
    may_answer.set()
    prices = json.dumps({"quick": {"input": 1, "output": 4}})
    with analyst({"*": lambda request: may_answer.wait(90) and finding(request)}) as endpoint:
        folder = tmp_path_factory.mktemp("site")
        with Server(folder, "dev", PHASEGATE_PRICES=prices, **endpoint.env) as server:
            yield Site(server, may_answer)
