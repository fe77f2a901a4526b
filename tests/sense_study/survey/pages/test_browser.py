"""The survey in headless Chromium, against the real server."""

from contextlib import closing

import pytest
from playwright.sync_api import Error, expect

from harness.crowd import SLUG, open_study, stored_answers
from harness.live import Live
from tests.sense_study.survey.helpers import PROLIFIC_ID
from tests.sense_study.survey.pages.browsing import (
    NEXT,
    agree,
    arrived,
    assert_accessible,
    press,
    progress,
)

SHORT = """
from harness.studies import make_design
make_study("short", make_design(["head", "mouth"]))
make_study("extras", make_design(["head"]), recruiter="prolific", is_demo=True, attention_checks=1,
           completion_code="C1", background_questions="Age\\nHand | left | right")
"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with closing(Live(tmp_path_factory.mktemp("survey") / "home")) as live:
        open_study(live, SHORT)
        live.serve("--no-worker")
        yield live


def tick(page, places=(0, 3, 5)):
    boxes = arrived(page).locator(".choices label")
    for place in places:
        boxes.nth(place).click()
    return sorted(boxes.all_inner_texts()[place].strip() for place in places)


def answer(page):
    chosen = tick(page)
    press(page, NEXT)
    return chosen


def kept(site, page):
    token = page.url.split("/")[6]
    return [words for (own, _), words in sorted(stored_answers(site).items()) if own == token]


def on_disk(site, text):
    return any(text.encode() in path.read_bytes() for path in site.home.glob("sense.sqlite3*"))


def test_the_whole_survey_through_every_mishap(site, visit):
    page = visit(SLUG)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.dblclick("[value=agree]")
    expect(page.locator(".counter")).to_have_text("0 of 3 chosen", timeout=60_000)

    tick(page, [0, 1])
    assert page.inner_text(".counter") == "2 of 3 chosen"
    page.click(NEXT)
    assert page.inner_text(".counter") == "2 of 3 chosen. Choose 1 more."
    words = page.inner_text(".choices")
    page.reload()
    assert page.inner_text(".choices") == words
    chosen = [answer(page), answer(page)]

    page.go_back()
    expect(page.locator(".progress")).to_contain_text("Question 3 of 22")

    chosen.append(tick(page))
    page.eval_on_selector_all(".choices label", "all => all.forEach(l => l.lastChild.data = 'mot')")
    press(page, NEXT)

    tab = page.context.new_page()
    tab.goto(page.url)
    chosen.append(answer(page))
    tick(tab, [1, 2, 4])
    press(tab, NEXT)
    assert (progress(tab), "kept your first" in tab.content()) == ("Question 5 of 22", True)
    tab.close()

    chosen.append(tick(page))
    page.context.set_offline(True)
    page.wait_for_function("() => !navigator.onLine")
    page.click(NEXT)
    assert "You seem to be offline" in page.inner_text(".counter")
    page.context.set_offline(False)

    def lose_the_reply(route):
        route.fetch(max_redirects=0)
        route.abort("connectionreset")

    page.route(page.url, lose_the_reply, times=1)
    own = page.url
    with pytest.raises(Error, match="ERR_CONNECTION_RESET"):
        press(page, NEXT)
    page = page.context.new_page()
    page.goto(own)
    assert progress(page) == "Question 6 of 22"

    chosen += [answer(page) for _ in range(17)]
    assert len(page.inner_text("#completion-code")) == 10
    assert kept(site, page) == chosen
    assert all(url.startswith(site.url) for url in requested)


def test_by_keyboard_without_javascript(site, visit):
    page = agree(visit(SLUG, java_script_enabled=False))
    press(page, NEXT)
    assert page.inner_text("[role=alert]") == "Please choose exactly 3. You chose 0."
    words = [word.strip() for word in page.locator(".choices label").all_inner_texts()]
    for key in "Tab Space Tab Tab Space Tab Space".split():  # noqa: SIM905
        page.keyboard.press(key)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert progress(page) == "Question 2 of 22"
    assert kept(site, page) == [sorted([words[0], words[2], words[3]])]


def test_in_a_frame_of_another_site_which_blocks_cookies(site, visit):
    page = visit("short")
    other = f"http://localhost:{site.port}/static/survey/survey.css"
    page.goto(other)
    page.set_content(f'<iframe src="{site.url}/s/short/" width="340" height="700"></iframe>')
    frame = page.frames[1]
    agree(frame)
    for _ in range(4):
        answer(frame)
    assert frame.inner_text("#completion-code")
    assert page.context.cookies() == []


def test_every_screen_is_accessible_fits_a_phone_and_resists_translation(site, visit):
    page = visit("extras")

    def check(heading):
        assert heading in page.inner_text("h1")
        assert_accessible(page)
        assert page.evaluate("[document.documentElement.lang, document.body.translate]") == [
            "en",
            False,
        ]

    check("take part")
    sizes = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize || 0), 0)"
    assert 5_000 < page.evaluate(sizes) < 50_000
    page.fill("[name=PROLIFIC_PID]", PROLIFIC_ID)
    page.press("[name=PROLIFIC_PID]", "Enter")  # This must not count as consent.
    agree(page)
    tick(page, [0])
    page.click(NEXT)
    check("the head")
    page.reload()
    for heading in ("attention check", "the head", "about you", "All done"):
        press(page, "text=Finish") if heading == "All done" else answer(page)
        check(heading)
    press(page, "footer >> text=Your consent form")
    check("Your consent form")
    press(page, "text=Withdraw from the study")
    check("Withdraw from")
    assert on_disk(site, PROLIFIC_ID)
    press(page, "[name=withdraw]")
    assert not on_disk(site, PROLIFIC_ID)
    check("You have withdrawn")
    page.goto(f"{site.url}/s/nothing/")
    check("no open study")
