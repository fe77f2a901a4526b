"""The researcher's path in Chromium, on a phone, with axe-core on each page."""

import re

from axe_playwright_python.sync_playwright import Axe

STUDIES = """
from harness.studies import make_design, make_study
from tests.sense_study.survey.helpers import finisher
design = make_design(["auditory"], questions=2)
finisher(make_study("running", design, quota=5), "an-id", flag_speeding=True)
make_study("pilot", design, state="draft", title="pilot").consents.all().delete()
"""


def test_from_signing_in_to_an_open_study(browser, live):
    live.skip_demo()
    live.python(STUDIES)
    live.serve("--no-worker")
    page = browser.new_context(viewport={"width": 375, "height": 700}, bypass_csp=True).new_page()

    def check():
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") == 375, page.url
        violations = Axe().run(page).response["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == [], page.url

    def press(name, role="button"):
        with page.expect_navigation():
            page.get_by_role(role, name=name, exact=True).first.click()
        check()

    page.goto(f"{live.url}/admin/")
    check()
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(live.password)
    press("Sign in")
    press("pilot", "link")
    assert page.get_by_role("button", name="Open the study").is_disabled()
    press("Settings", "link")
    page.get_by_label("Title").fill("A pilot")
    press("Save settings")
    press("Consent", "link")
    for label in ("Text", "Protocol number", "Researcher contact", "Ethics contact"):
        field = page.get_by_label(label, exact=True)
        field.fill(re.sub(r"\[\[.*?\]\]", "filled in", field.input_value()))
    press("Save as version 1")
    press("Ethics packet", "link")
    press("Overview", "link")
    press("Open the study")
    assert page.locator(".study-link").inner_text() == f"{live.url}/s/pilot/"

    for path in ("", "participants/", "participants/1/", "team/", "audit/"):
        assert page.goto(f"{live.url}/admin/studies/running/{path}").ok
        check()
    page.goto(f"{live.url}/s/pilot/")
    assert page.locator("[name=consent][value=agree]").is_visible()
