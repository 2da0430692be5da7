from pathlib import Path

import pytest

from phasegate.errors import PhasegateError
from phasegate.evidence.indicators import load_indicators
from tests.support.sigma import scan

MD5 = "0123456789abcdef" * 2
LISTED = {"203.0.113.7", "bad.example", MD5}


def load(text, codec="utf-8"):
    Path("list.txt").write_bytes(text.encode(codec))
    return load_indicators([Path("list.txt")])


@pytest.mark.parametrize(
    ("listed", "hits", "misses"),
    [
        (
            "203.0.113.7",
            ["203.0.113.7:443", "::ffff:203.0.113.7", "to\n203.0.113.7."],
            ["203.0.113.70", "1.203.0.113.7"],
        ),
        ("198.51.100.0/25", ["from 198.51.100.9"], ["198.51.100.200"]),
        ("2001:db8::7", ["[2001:DB8:0:0:0:0:0:7]:80"], ["2001:db8::70"]),
        ("2001:db8:1::/48", ["2001:db8:1::9"], ["2001:db8:2::9"]),
        (
            "bad.example",
            [
                "https://cdn.BAD.example/x",
                "a@bad.example",
                "bad.example.",
                "?u=http%3A%2F%2Fbad.example",
            ],
            ["notbad.example", "bad.example.org", "not-bad.example"],
        ),
        (
            "hxxps://files.example/a/b.ps1",
            ["get https://files.example/a/b.ps1?x"],
            ["https://files.example/a/c", "files.example/a/b.ps1x"],
        ),
        (MD5, [f"MD5={MD5.upper()},SHA1=0"], [MD5 + "01234567"]),
    ],
)
def test_an_indicator_matches_whole_values_only(listed, hits, misses):
    found = scan(load(listed), [{"a": {"b": [text]}} for text in hits + misses])
    assert list(found.values()) == [list(range(len(hits)))]


@pytest.mark.parametrize(
    "text",
    [
        f"203.0.113.7\nbad.example\n{MD5}",
        f'# from feed.example, "new\r\n\r\n'
        f" 203[.]0[.]113[.]7 # seen at other.example\r\n"
        f"hxxp://BAD(dot)example/\r\n{MD5.upper()}  dropper.exe\r\n",
        f"203.0.113.7, bad.example, {MD5}",
        f"203.0.113.7 bad.example {MD5}",
        f"- 203.0.113.7:8080\n0.0.0.0 bad.example\nMD5: {MD5}",
        f"Blocked this week\nsource;Indicator;note\n"
        f'feed.example;203.0.113.7;"a;\nb.example"\n'
        f"feed.example;*.bad.example;\n;{MD5};x.exe",
        f"ip\tdomain\tmd5\treference\n203.0.113.7\tbad.example\t{MD5}\thttps://feed.example/1",
        "#fields\tindicator\tmeta.source\n"
        + "\n".join(f"{v}\tfeed.example" for v in sorted(LISTED)),
        f"ip,203.0.113.7,feed.example\ndomain,bad.example,feed.example\nhash,{MD5},x.exe",
    ],
)
@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_lists_are_read_as_people_save_them(text, codec):
    indicators = load(text, codec)
    assert {each.value for each in indicators.listed} == LISTED
    assert indicators.skipped == []


def test_lines_that_hold_no_indicator_are_reported():
    (skipped,) = load("bad.example\n203.0.113.999\n\n203.0.113.0/40").skipped
    assert skipped.reason == "no indicator on line 2, 4"


@pytest.mark.parametrize(
    ("text", "problem"), [("", "holds no"), ("just words", "holds no"), ('["bad.example"]', "JSON")]
)
def test_a_file_without_indicators_is_an_error(text, problem):
    with pytest.raises(PhasegateError, match=problem):
        load(text)


def test_a_missing_list_is_an_error():
    with pytest.raises(PhasegateError, match=r"absent\.txt"):
        load_indicators([Path("absent.txt")])
