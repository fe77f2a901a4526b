"""The slips that people make in forms cost them nothing, in Chromium."""

from playwright.sync_api import expect

DRAFT = """
from harness.studies import make_design, make_study
make_study("pilot", make_design(["auditory"], questions=2), state="draft")
"""


def test_a_refused_upload_a_double_click_and_unsaved_text(browser, live):
    live.skip_demo()
    live.python(DRAFT)
    live.serve("--no-worker")
    page = browser.new_context(viewport={"width": 375, "height": 700}).new_page()
    page.goto(f"{live.url}/admin/models/train/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(live.password)
    page.get_by_role("button", name="Sign in").click()

    # Without its file, the corrected form would train on the default norms.
    norms = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"word,valence\n"}
    page.locator("[name=norms]").set_input_files(norms)
    page.locator("[name=name]").fill("paper")
    page.get_by_role("button", name="Train").click()
    expect(page.locator(".errorlist")).to_contain_text("already a model named 'paper'")
    expect(page.locator("[name=name]")).to_be_focused()
    page.locator("[name=name]").fill("mine")
    page.get_by_role("button", name="Train").click()
    page.wait_for_url("**/jobs/*/")
    assert [file.name for file in live.home.glob("jobs/*/uploads/norms/*")] == ["mine.csv"]

    page.goto(f"{live.url}/admin/backup/")
    refused = page.evaluate(
        """() => {
            const refused = [];
            addEventListener("submit", (event) => refused.push(event.defaultPrevented));
            for (const _ of [1, 2]) document.querySelector(".button.primary").click();
            return refused;
        }"""
    )
    assert refused == [False, True]
    page.wait_for_url("**/jobs/*/")

    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.goto(f"{live.url}/admin/studies/pilot/consent/")
    page.get_by_label("Protocol number").click()
    page.get_by_label("Protocol number").fill("2031-042")
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Ethics packet").click(no_wait_after=True)
    page.get_by_role("button", name="Save as version").click()
    expect(page.locator(".messagelist")).to_contain_text("Saved version")
    assert asked == ["beforeunload"]


def test_typed_work_outlives_the_session_and_the_csrf_token(browser, live):
    live.skip_demo()
    live.python(DRAFT)
    live.serve("--no-worker")
    context = browser.new_context()
    page = context.new_page()

    def sign_in(tab):
        tab.get_by_label("Username").fill("admin")
        tab.get_by_label("Password").fill(live.password)
        tab.get_by_role("button", name="Sign in").click()

    page.goto(f"{live.url}/admin/studies/pilot/consent/")
    sign_in(page)
    page.locator("[name=text]").fill("An afternoon's work")
    live.python(
        "from django.contrib.sessions.models import Session; Session.objects.all().delete()"
    )
    page.get_by_role("button", name="Save as version").click()
    with context.expect_page() as opened:
        page.get_by_role("link", name="Sign in as admin in a new tab").click()
    sign_in(opened.value)  # which changes the token
    opened.value.wait_for_url("**/admin/")
    page.get_by_role("button", name="Save as version").click()
    expect(page.locator(".messagelist")).to_contain_text("Saved version 2.")
    expect(page.locator("[name=text]")).to_have_value("An afternoon's work")
    assert context.request.post(page.url, form={"text": "No token"}).status == 403
