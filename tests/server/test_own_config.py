"""A user's own langgraph.json, naming the installed graphs."""

import json

import pytest

from tests.conftest import ROOT
from tests.support.servers import Server

SHOWN = json.loads((ROOT / "docs/server.md").read_text().split("```json")[1].split("```")[0])


def serving(folder, config):
    (folder / "mine.json").write_text(json.dumps(config))
    return Server(folder, "dev", "--config", "mine.json")


def test_the_manuals_file_serves_both_graphs_behind_the_guard(tmp_path):
    with serving(tmp_path, SHOWN) as server:
        graphs = {assistant["graph_id"] for assistant in server.sdk.assistants.search()}
        foreign = server.http.get("/info", headers={"Origin": "https://evil.example"})
    assert (graphs, foreign.status_code) == ({"investigation", "guide"}, 403)


def test_the_graphs_refuse_to_load_without_the_guard(tmp_path):
    bare = {key: SHOWN[key] for key in ("dependencies", "graphs")}
    with pytest.raises(AssertionError), serving(tmp_path, bare):
        pass
    assert "need their access guard" in next(tmp_path.glob(".server-*.log")).read_text()
