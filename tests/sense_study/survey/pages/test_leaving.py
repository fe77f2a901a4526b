"""The last pages in Chromium, and the way back to a stand-in for the recruiter's site."""

import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe

from harness.crowd import open_study
from harness.live import Live, wait_for
from tests.sense_study.survey.pages.browsing import PHONE, agree, press
from tests.sense_study.survey.pages.test_browser import answer, tick

ENDS = {
    "prolific": "/submissions/complete?cc=C1",
    "cloudresearch": "/participant/project/0A1B2C3D4E/complete",
    "sona": "/webstudy_credit.aspx?experiment_id=1&credit_token=T&survey_code=4821",
}
STUDIES = """
from harness.studies import make_design
make_study("asks", make_design(["head"]), background_questions="Age\\nTown\\nHand | left | right")
for name, end in {ends!r}.items():
    url = {site!r} + end.replace("4821", "XXXX")
    make_study(name, make_design(["head"]), recruiter=name, completion_url=url)
"""


@pytest.fixture(scope="module")
def recruiter():
    """Replies with `status`, or keeps silent while that is None."""
    over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status = server.status
            if "favicon" not in self.path:
                server.visits.append((self.path, self.headers["Referer"]))
            if status is None:
                over.wait()
                return
            self.send_response(status)
            self.end_headers()
            self.wfile.write(b"The recruiter's page")

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        over.set()
        server.shutdown()


@pytest.fixture(scope="module")
def site(browser, recruiter, tmp_path_factory):
    with closing(Live(tmp_path_factory.mktemp("leaving") / "home")) as live:
        address = f"http://127.0.0.1:{recruiter.server_port}"
        open_study(live, STUDIES.format(ends=ENDS, site=address))
        live.serve("--no-worker")
        yield live


def accessible(page):
    assert Axe().run(page).generate_report() == "Found 0 accessibility violations:\n"
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


@pytest.mark.parametrize("name", ENDS)
def test_the_way_back_outlives_a_site_that_refuses_hangs_and_is_visited_twice(
    browser, site, recruiter, name
):
    recruiter.visits, link = [], f"{site.url}/s/{name}/?id=4821"
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        page.goto(link)
        agree(page), answer(page), answer(page)
        accessible(page)
        own = page.url
        assert "button" in page.inner_text(".advice")
        for visits, recruiter.status in enumerate((403, None, 200, 200), 1):
            page.click("a.go", no_wait_after=True)
            wait_for(lambda: len(recruiter.visits) == visits)  # noqa: B023
            page.close()
            page = context.new_page()
            page.goto(link)
            assert (page.url, page.inner_text(".lead")) == (own, "Your answers are saved.")
    assert recruiter.visits == [(ENDS[name], None)] * 4


@pytest.mark.parametrize("javascript", [True, False])
def test_neither_a_double_tap_nor_enter_ends_the_background(browser, site, javascript):
    with browser.new_context(viewport=PHONE, java_script_enabled=javascript) as context:
        page = context.new_page()
        page.goto(f"{site.url}/s/asks/")
        answer(agree(page))
        tick(page)
        # The new page's clock stands still, so a slow machine makes the second tap no later.
        clock = context.new_cdp_session(page)
        clock.send("Animation.enable")
        clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
        press(page, ".next button")
        finish = page.locator("text=Finish").bounding_box()
        page.mouse.click(finish["x"] + 20, finish["y"] + 20)
        clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
        page.fill("[name=background-0]", "42")
        page.press("[name=background-0]", "Enter")
        page.check("text=left")
        page.keyboard.press("Enter")
        page.fill("[name=background-1]", "Ambridge")
        press(page, "text=Finish")
        assert page.inner_text(".lead") == "Your answers are saved."


def test_back_to_the_form_and_the_way_in_by_a_typed_id(browser, site):
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        page.goto(f"{site.url}/s/asks/")
        agree(page).go_back()
        press(page, "[value=decline]")
        accessible(page)
        press(page, "text=Yes, and I want to withdraw")
        assert "You had already agreed" in page.inner_text(".message")

        page.goto(f"{site.url}/s/prolific/")
        page.fill("[name=PROLIFIC_PID]", "typed")
        own = agree(page).url
        page.go_back()
        press(page, "[value=decline]")
        accessible(page)
        page.fill("[name=PROLIFIC_PID]", "typed")
        press(page, "text=Go back to where I stopped")
        assert page.url == own
