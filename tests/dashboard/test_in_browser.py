"""The dashboard in Chromium, against the real server."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.support.analyst import ATTACKER
from tests.support.reports import HOSTILE

expect.set_options(timeout=20_000)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def verdict(page):
    return page.get_by_role("region", name="Verdict")


def start(page, site, pause=False, logs=None):
    page.goto(site.url)
    button(page, "New case").click()
    page.get_by_label("Alert").fill(site.alert.read_text())
    page.get_by_label("Logs").fill(logs or str(site.log))
    page.get_by_label("Pause").set_checked(pause)
    button(page, "Investigate").click()


def test_a_case_from_another_door_is_found_and_its_evidence_opened_by_keyboard(page, site):
    site.investigate("needle-1")
    site.investigate("hay-1")
    page.goto(site.url)
    rows = page.locator("tbody tr")
    expect(rows.filter(has_text="hay-1")).to_contain_text("malicious")
    page.keyboard.press("/")
    page.keyboard.type("NEEDLE")
    expect(rows).to_have_count(1)
    for key in ("Escape", "j", "Enter"):
        page.keyboard.press(key)
    expect(verdict(page)).to_contain_text("malicious")
    page.keyboard.press("j")
    page.keyboard.press("Enter")
    drawer = page.get_by_role("dialog")
    expect(drawer).to_contain_text("auth.log, record")
    command = shlex.split(drawer.locator("pre", has_text="phasegate query").first.inner_text())
    rerun = [Path(sys.executable).with_name("phasegate"), *command[1:], "--json"]
    assert drawer.locator("summary code").first.inner_text() in subprocess.getoutput(
        shlex.join(map(str, rerun))
    )
    page.keyboard.press("Escape")
    expect(page.locator(".entry").first).to_be_focused()


def test_the_list_filters_and_turns_pages(page, site):
    site.store([f"bulk-{n:02}" for n in range(60)], status="cancelled", phase="trace")
    page.goto(f"{site.url}/#/?text=bulk")
    expect(page.locator("tbody tr")).to_have_count(50)
    button(page, "Older").click()
    expect(page.locator("tbody tr")).to_have_count(10)
    page.get_by_label("Phase").select_option("trace")
    page.get_by_label("Time").select_option("1")
    expect(page.get_by_role("status")).to_contain_text("50 of 60 cases")
    page.get_by_label("Verdict").select_option("benign")
    page.reload()
    expect(page.get_by_text("No case matches")).to_be_visible()


def test_a_refused_new_case_says_why_and_keeps_what_was_typed(page, site, tmp_path):
    (tmp_path / "outside.log").write_text(site.log.read_text())
    start(page, site, logs=str(tmp_path / "outside.log"))
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("outside.log")
    expect(page.get_by_label("Alert")).to_have_value(site.alert.read_text())


def test_a_paused_case_is_redirected_approved_and_stepped_through(page, site):
    start(page, site, pause=True)
    page.get_by_role("textbox", name="Note").fill("Check the new account.")
    button(page, "Stay in Discovery").click()
    history = page.locator("aside")
    expect(history).to_contain_text("by the operator: Check the new account.")
    expect(history.get_by_text("Decision")).to_have_count(2)
    button(page, "Note").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("The owner is on leave.")
    button(page, "Add note").click()
    expect(history).to_contain_text("The owner is on leave.")
    page.get_by_role("button", name=re.compile(": Conclude|to Conclude")).click()
    expect(verdict(page)).to_contain_text("malicious")

    findings = page.get_by_role("heading", name="Findings", exact=True)
    page.keyboard.press("{")
    expect(findings).to_be_hidden()
    expect(verdict(page)).to_be_hidden()
    for step in ("Director", "Access"):
        page.keyboard.press("]")
        expect(history.locator("[aria-current]")).to_contain_text(step)
    expect(page.get_by_text("not reviewed").first).to_be_visible()
    page.keyboard.press("}")
    expect(verdict(page)).to_be_visible()
    page.get_by_label("Filter by phase").select_option("conclude")
    expect(history.locator(".step")).to_have_text([re.compile("Report")])


def test_a_fork_with_a_model_is_watched_cancelled_resumed_and_its_calls_opened(page, site):
    site.investigate("parent")
    page.goto(f"{site.url}/#/cases/parent")
    button(page, "Fork").click()
    page.get_by_label("Rerun from round").select_option("1")
    page.get_by_label("Model").fill("quick")
    site.experts_may_answer.clear()
    page.get_by_role("dialog").get_by_role("button", name="Fork").click()
    expect(page.get_by_text("Access at work")).to_be_visible()
    button(page, "Cancel").click()
    button(page, "Cancel the case").click()
    expect(page.locator(".heading")).to_contain_text("cancelled")
    site.experts_may_answer.set()
    button(page, "Resume").click()
    expect(verdict(page)).to_contain_text("Someone guessed the password of deploy.")
    page.locator(".call").first.click()
    for part in (ATTACKER, "What happened?", re.compile(r"\d in, \d+ out"), re.compile(r"\$0\.\d")):
        expect(page.get_by_role("dialog")).to_contain_text(part)


def test_a_finished_case_is_asked_judged_downloaded_and_deleted(page, site):
    site.investigate("done")
    page.goto(f"{site.url}/#/cases/done")
    button(page, "Ask").click()
    page.get_by_label("Question").fill("What else did deploy do?")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".step strong", has_text="Report")).to_have_count(2)
    with page.expect_response("**/truth"):
        page.get_by_label("True verdict").select_option("benign")
    button(page, "Report").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON").click()
    assert json.loads(download.value.path().read_text())["case"] == "done"

    page.goto(f"{site.url}/#/charts")
    expect(page.locator(".bars li", has_text="false alarm")).to_contain_text("100%")
    metrics = page.request.get(f"{site.url}/dashboard/metrics").text()
    assert 'phasegate_judged{outcome="false alarm"} 1.0' in metrics

    page.goto(f"{site.url}/#/cases/done")
    button(page, "Delete").click()
    button(page, "Delete for good").click()
    expect(page.get_by_role("heading", name="Cases")).to_be_visible()
    page.goto(f"{site.url}/#/cases/done")
    expect(page.get_by_text("There is no case")).to_be_visible()


def test_markup_and_escapes_in_alerts_and_logs_stay_text(page, site):
    site.investigate("hostile", planted=HOSTILE.replace("\n", " "))
    page.goto(f"{site.url}/#/?text=hostile")
    page.get_by_role("link", name="<script>alert(1)</script>").click()
    page.locator("button.entry", has_text="useradd").filter(has_text="<img").first.click()
    expect(page.get_by_role("dialog").locator("pre").first).to_contain_text("<img src=x")
    assert page.locator(":is(main, dialog) :is(img, script)").count() == 0
    assert not re.search("[\x1b\x9b\u202e]", page.locator("body").inner_text())


def test_the_theme_follows_the_system_until_it_is_switched(page, site):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    page.goto(site.url)
    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    button(page, "Theme").click()
    page.reload()
    assert background() == light


def test_a_stale_or_malformed_request_is_refused_and_changes_nothing(site):
    site.investigate("held", pause=True)
    url = "/dashboard/api/cases/held"
    before = site.http.get(url).json()
    for action, body, why in (
        ("approve", {"round": 7}, "moved on"),
        ("approve", {"round": 1, "phase": "lunch"}, "no phase 'lunch'"),
        ("ask", {"text": "Why?"}, "has not finished"),
        ("note", {"text": " "}, "characters"),
        ("fork", {"round": 9}, "rounds 1 to 1"),
        ("fork", {"round": 1, "model": "anthropic:any"}, "only models from openai"),
        ("resume", {}, "nothing to resume"),
        ("truth", {"truth": "maybe"}, "truth"),
    ):
        refusal = site.http.post(f"{url}/{action}", json=body)
        assert (refusal.status_code, why in refusal.json()["detail"]) == (400, True), refusal.text
    assert site.http.get(url).json() == before
    assert site.http.get("/dashboard/api/cases?hours=soon").status_code == 400
    assert site.http.get("/dashboard/static/routes.py").status_code == 404


def test_the_guide_is_a_chat_whose_latest_components_move_it_through_its_phases(page, site):
    site.investigate("to-detect")
    page.goto(f"{site.url}/#/guide?case=no-such-case")
    button(page, "Start").click()
    expect(page.locator("main").get_by_role("alert")).to_contain_text("no-such-case")

    page.goto(f"{site.url}/#/cases/to-detect")
    page.locator("main").get_by_role("link", name="Guide").click()
    button(page, "Start").click()
    phase, turns = page.locator(".phases [aria-current]"), page.locator(".turn.mine")
    expect(phase).to_have_text("Discover")
    while phase.inner_text() != "Review" and (said := turns.count()) < 8:
        page.locator("fieldset:enabled button.stop").first.click()
        expect(turns).to_have_count(said + 1)
    expect(page.locator(".component pre").first).to_contain_text("detection:")
    expect(page.locator("fieldset button.stop").first).to_be_disabled()

    page.get_by_label("Message").fill("complete:navigate:design")
    page.keyboard.press("Enter")
    expect(phase).to_have_text("Design")
    page.get_by_role("navigation", name="Views").get_by_role("link", name="Guide").click()
    page.get_by_role("link", name="Case to-detect").click()
    expect(phase).to_have_text("Design")

    page.goto(f"{site.url}/#/cases/to-detect")
    button(page, "Delete").click()
    button(page, "Delete for good").click()
    expect(page.get_by_role("heading", name="Cases")).to_be_visible()
    assert site.http.post("/threads/search", json={"metadata": {"graph_id": "guide"}}).json() == []
