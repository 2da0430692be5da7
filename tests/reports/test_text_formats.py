import io
import json
import re
import shlex
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.console import Console
from typer.testing import CliRunner

import phasegate
from phasegate.cases.evidence import Query
from phasegate.cases.report import Report
from phasegate.cli.main import app
from phasegate.errors import PhasegateError
from phasegate.reports import files, terminal
from phasegate.reports.html import page
from phasegate.reports.markdown import markdown
from phasegate.reports.text import laid_out, plain, rerun_command
from tests.support.analyst import break_in
from tests.support.reports import HOSTILE, SQL, sample_report

AWKWARD = st.lists(st.sampled_from([*"`*_[]()<>!#-+=\\|&~'\"$;\n\t a1.:/", "\x1b", "é", "1. "]))


def printed(draw, **options):
    console = Console(file=io.StringIO(), width=80, **options)
    draw(console)
    return console.file.getvalue()


def shown(report):
    return printed(lambda console: terminal.show(report, console))


def test_the_first_screen_holds_verdict_reason_scope_and_next_action():
    report = sample_report(
        summary=" ".join(["process"] * 119 + ["lastword"]),
        scope=[{"type": "host", "value": f"web-{n}.example.com"} for n in range(40)],
    )
    screen = "\n".join(shown(report).splitlines()[:24])
    for part in ("MALICIOUS", "92%", "model reasoner", "lastword", "web-0", "Isolate web-1."):
        assert part in screen


def test_a_reason_full_of_long_names_leaves_the_next_action_on_the_first_screen():
    text = shown(sample_report(summary=" ".join(["arn:aws:iam::111122223333:role/x"] * 120)))
    assert "Isolate web-1." in "\n".join(text.splitlines()[:24])
    assert text.count("role/x") == 120


@pytest.mark.parametrize("render", [shown, markdown, page])
def test_every_format_shows_what_was_disputed_dropped_missing_and_nearby(render):
    text = render(sample_report(overruled="A lead is unexplained."))
    for part in (
        "The worker started a shell.",
        "A lead is unexplained.",
        "Nobody logged on.",
        "An administrator did it.",
        "It beaconed.",
        "No proxy logs were read.",
        "A scanner ran.",
        "203.0.113.9",
        "T1505.003",
        "e1",
        "q1",
    ):
        assert part in text


def test_a_benign_report_separates_authorised_activity_from_a_faulty_rule():
    assert "authorised activity" in shown(sample_report(verdict="benign", cause="authorised"))
    assert "rule is at fault" in markdown(sample_report(verdict="benign", cause="faulty_rule"))


def test_log_text_cannot_drive_the_terminal():
    report = sample_report(HOSTILE)
    query = report.queries["q1"].model_copy(update={"result": HOSTILE, "sql": HOSTILE})

    def draw(console):
        terminal.show(report, console)
        terminal.show_event(report.events["e1"], console)
        terminal.show_query(query, [HOSTILE], console)

    text = re.sub(r"\x1b\[[\d;]*m", "", printed(draw, force_terminal=True))
    assert text.replace("\n", "").isprintable()
    assert "[bold red]loud[/]" in text
    assert r"\u202egpj.exe" in text


@given(st.text())
def test_plain_text_is_one_printable_line(text):
    assert plain(text).isprintable()
    assert plain(text) == text or not text.isprintable()


@given(AWKWARD.map("".join) | st.just(HOSTILE))
def test_log_text_adds_no_structure_to_markdown(planted):
    def structure(text):
        report = sample_report(f" x{text}x", summary=f"{text} x")
        blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown(report))
        tokens = [token for block in blocks for token in (block, *(block.children or []))]
        return [token.type for token in tokens if token.type not in ("text", "code_inline")]

    assert structure(planted) == structure("")


def test_addresses_and_mentions_are_code_so_that_no_renderer_links_them():
    text = markdown(sample_report(summary="See https://a.example/x, b.example.net and @team."))
    assert "See `https://a.example/x`, `b.example.net` and `@team`." in text


@settings(max_examples=40)
@given(AWKWARD.map("".join).filter(bool) | st.just(SQL))
def test_a_shell_gives_the_query_command_its_exact_arguments(sql):
    query = Query(id="q", purpose="", sql=sql, total=0)
    command = rerun_command(query, ["/logs/it's here"], {"year": "2025"})
    echo = 'phasegate() { printf "%s\\0" "$@"; }; '
    given = subprocess.check_output(["bash", "-c", echo + command], text=True).split("\0")
    ends_options = ["--"] if sql.startswith("-") else []
    assert given[:-1] == ["query", "--year", "2025", *ends_options, sql, "/logs/it's here"]


@pytest.mark.parametrize("raw", ['{"a": 1, "a": 2}', '{"n": 1.10}', "[" * 5000])
def test_a_record_that_indenting_would_alter_is_shown_as_it_is(raw):
    assert laid_out(raw) == raw


def test_a_report_file_is_private_and_reads_back(tmp_path):
    report, path = sample_report(HOSTILE), tmp_path / "out" / "report.JSON"
    path.parent.mkdir()
    path.write_text("older")
    files.write([report], path)
    assert Report.model_validate_json(path.read_text()) == report
    assert path.stat().st_mode & 0o777 == 0o600
    assert list(path.parent.iterdir()) == [path]
    files.write([report, report], path)
    assert len(json.loads(path.read_text())["cases"]) == 2


@pytest.mark.parametrize(
    ("name", "fix"),
    [("report.pdf", ".html, .md, .json"), ("no/report.md", "folder"), ("dir.md", "regular file")],
)
def test_a_bad_output_path_is_refused_with_its_fix(tmp_path, name, fix):
    (tmp_path / "dir.md").mkdir()
    with pytest.raises(PhasegateError, match=fix):
        files.check_output(tmp_path / name)


def test_progress_without_a_terminal_is_plain_lines():
    report = sample_report()
    source = {"name": "windows", "files": 1, "events": 1200}
    place = {"round": 1, "phase": "discovery", "part": ""}
    failed = {"answers": {"cloud": {"round": 1, "status": "failed", "error": "cut\x1b[2J off"}}}
    moved = {"transition": report.transitions[0].model_dump()}
    coverage = {"covered": False, "reason": "The logs end too early.", "sources": [source]}

    def draw(console):
        with terminal.Progress(console) as progress:
            progress.on({"type": "read", "coverage": coverage, "alerted": [], "notes": []})
            for node, part, update in (
                ("director", "", {"question": {"text": "Who started it?"}}),
                ("broadcast_expert", "cloud", failed),
                ("director_decision", "", moved),
            ):
                step = place | {"node": node, "part": part}
                progress.on({"type": "started", **step})
                progress.on({"type": "step", **step, "update": update})

    assert [" ".join(line.split()) for line in printed(draw).splitlines()] == [
        "Read windows: 1,200 events",
        "Uncovered The logs end too early.",
        "Round 1 discovery: Who started it?",
        r"Cloud: failed: cut\x1b[2J off",
        "Decided discovery → conclude instead of trace, by the gate: The budget is spent.",
    ]


def test_a_cited_query_reruns_on_logs_that_give_no_year(tmp_path):
    alert, log = break_in(tmp_path)
    log.write_text(re.sub(r"2024-05-06T(\S{8})\S+", r"May  6 \1", log.read_text()))
    report = phasegate.investigate(alert, [log])
    finding = report.findings[0]
    command = rerun_command(report.queries[finding.queries[0]], report.logs, report.reading)
    rerun = CliRunner().invoke(app, [*shlex.split(command)[1:], "--json"]).stdout
    assert finding.events[0] in rerun
    assert "2024-05-06" in rerun
