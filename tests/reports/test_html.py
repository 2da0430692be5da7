import shlex

from playwright.sync_api import expect

from phasegate.reports import files
from tests.support.reports import HOSTILE, SQL, sample_report


def visit(page, report, folder):
    files.write([report], folder / "report.html")
    page.goto((folder / "report.html").as_uri())


def style(page, selector, name):
    return page.locator(selector).first.evaluate(f"e => getComputedStyle(e).{name}")


def test_a_claim_opens_its_event_and_its_query_by_keyboard(page, tmp_path):
    visit(page, sample_report(), tmp_path)
    raw = page.get_by_text("Image=cmd.exe").first
    expect(raw).to_be_hidden()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(raw).to_be_visible()
    command = page.locator(".pg-command").first.inner_text()
    assert shlex.split(command) == ["phasegate", "query", SQL, "/logs/march logs"]


def test_log_text_stays_text_and_nothing_is_fetched(page, tmp_path):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    visit(page, sample_report(HOSTILE), tmp_path)
    assert page.locator("img, script, a").count() == 0
    expect(page.locator("h1")).to_contain_text("<script>alert(1)</script>")
    assert "\u202e" not in page.content()
    assert fetched == [page.url]


def test_the_page_follows_the_colour_scheme_but_prints_dark_on_white(page, tmp_path):
    visit(page, sample_report(), tmp_path)
    light = style(page, "h1", "color")
    page.emulate_media(color_scheme="dark")
    assert style(page, "h1", "color") != light
    page.emulate_media(media="print")
    assert style(page, "h1", "color") == light


def test_in_a_notebook_the_report_leaves_its_host_unstyled(page):
    host = (
        "<h1>a</h1><p>b</p><pre>c</pre><ul><li>d</li></ul><details><summary>e</summary></details>"
    )
    styles = """() => [document.documentElement, document.body, ...host.querySelectorAll("*")]
        .map(getComputedStyle)
        .map(s => [s.color, s.backgroundColor, s.font, s.margin, s.cursor, s.colorScheme])"""
    page.set_content(f"<div id=host>{host}</div>")
    before = page.evaluate(styles)
    page.set_content(f"<div id=host>{host}</div>{sample_report()._repr_html_()}")
    assert page.evaluate(styles) == before
    assert style(page, ".pg-verdict", "textTransform") == "uppercase"
