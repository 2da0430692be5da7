import nbclient
import nbformat

from phasegate import investigate
from tests.conftest import ROOT

EXAMPLES = ROOT / "examples"


def test_the_stolen_key_is_traced_across_two_sources():
    report = investigate(EXAMPLES / "stolen-key/alert.json", EXAMPLES / "stolen-key/logs")
    assert report.verdict == "malicious"
    assert "trace" in [move.to for move in report.transitions]
    cited = {report.events[id].source for finding in report.findings for id in finding.events}
    assert cited >= {"cloudtrail", "syslog"}


def test_the_false_alarm_is_closed_with_its_cause():
    report = investigate(EXAMPLES / "false-alarm/alert.json", EXAMPLES / "false-alarm/logs")
    assert report.verdict == "benign" and report.cause


def test_the_notebook_runs_and_shows_a_report_and_the_graph():
    notebook = nbformat.read(EXAMPLES / "investigate.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=str(EXAMPLES), timeout=300)
    shown = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    assert "malicious" in shown[0]["text/html"].lower()
    assert "director_decision" in shown[-1]["image/svg+xml"]
