"""The Results tab in Chromium, on a phone, with a real worker."""

from axe_playwright_python.sync_playwright import Axe

STUDY = """
from analysis.people.rehearsing import simulate
from harness.studies import COMMAND_LINE, make_design, make_study
study = make_study(design=make_design(["visual", "head"], questions=2), exclude_speeders=True)
simulate(study, COMMAND_LINE, 20, careless=0.2)
"""


def test_a_report_is_built_with_a_predictor_and_fits_a_phone(browser, live):
    live.skip_demo()
    live.python(STUDY)
    live.serve()
    page = browser.new_context(viewport={"width": 375, "height": 700}, bypass_csp=True).new_page()
    page.goto(f"{live.url}/admin/studies/trial/results/rehearsal/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(live.password)
    page.get_by_role("button", name="Sign in").click()

    page.get_by_text("Options for the analysis").click()
    page.get_by_label("rating", exact=True).check()
    page.get_by_role("button", name="Build the report", exact=True).click()
    page.locator(".report").wait_for(timeout=180_000)

    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.locator(".figures img").first.bounding_box()["width"] >= 300
    violations = Axe().run(page).response["violations"]
    assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == []
