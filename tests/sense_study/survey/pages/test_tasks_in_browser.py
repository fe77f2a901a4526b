"""Each task, and sounds and pictures, in headless Chromium on a phone's screen."""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from harness.crowd import open_study
from harness.live import Live
from harness.markup import beeps_in
from tests.sense_study.survey.pages.browsing import (
    NEXT,
    agree,
    arrived,
    assert_accessible,
    press,
    progress,
)

STUDIES = """
from harness.media import make_shapes_study
phrase = " is a long phrase that runs over several lines, " + "unbrokenly" * 4
ends = "the one that I learned earliest in life | the one that I learned last"
for slug, task, columns in [
    ("pair", "choose", {"options": 2, "cue": "bouba"}),
    ("sides", "best-worst", {"labels": ends}),
    ("row", "scale", {"scale_low": -5, "scale_high": 5, "labels": "very spiky | very round"}),
    ("list", "scale", {"scale_high": 3, "labels": "never | now and then | always"}),
    ("long", "scale", {"scale_low": 0, "scale_high": 100, "labels": "tiny | huge"}),
]:
    design = task_design(task, **columns)
    make_study(slug, design.assign(word=design["word"] + phrase), questions_per_participant=3)
make_shapes_study(home() / "own", recruiter="prolific", completion_code="C1")
make_media_study(home() / "files", "best-worst", ["sound"], "heard")
make_media_study(home() / "files", "choose", ["sound", "picture"], "both", spelling=True)
make_media_study(home() / "files", "scale", ["picture"], "seen")
"""
SAID = """
import json
from harness.stored import said_in
from sense_study.survey.models import Study
study = Study.objects.get(slug={3!r})
print(json.dumps([said for token, _, said in said_in(study) if token == {5!r}]))
"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with closing(Live(tmp_path_factory.mktemp("tasks") / "home")) as live:
        open_study(live, STUDIES)
        live.serve("--no-worker")
        yield live


def said(site, page):
    return json.loads(site.python(SAID.format(*page.url.split("/")[1:])))


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def play(page, at=0):
    button = arrived(page).locator(".play").nth(at)
    button.click()
    expect(button).to_have_text("Replay", timeout=60_000)


def pass_sound_check(site, page):
    """The browser fetches the sound and is told that it ended: hearing two takes 7 s."""
    for _ in range(2):
        wav = page.request.get(site.url + page.get_attribute("audio", "src")).body()
        page.dispatch_event("audio", "ended")
        arrived(page).check(f"[name=beeps][value='{beeps_in(wav)}']")
        press(page, NEXT)
    return page


@pytest.mark.parametrize("slug", ["pair", "list", "row"])
def test_one_pick_is_a_radio_button_that_works_by_keyboard(site, visit, slug):
    page = arrived(agree(visit(slug)))
    page.click(NEXT)
    assert page.inner_text(".counter").endswith(" to go on.")
    assert_accessible(page)
    assert page.locator(".points label, .choices label").first.bounding_box()["width"] >= 24
    page.reload()
    keys(page, "Tab", "ArrowDown")
    chosen = page.locator("label:has([type=radio][name=choice]:checked)").inner_text()
    with page.expect_navigation():
        keys(page, "Enter")
    ((*_, answer),) = said(site, page)
    assert answer == {"pair": chosen.strip(), "list": "2", "row": "-4"}[slug]


@pytest.mark.parametrize("scripted", [True, False])
def test_best_and_worst_are_never_the_same(site, visit, scripted):
    page = agree(visit("sides", java_script_enabled=scripted))
    items = page.locator(".item").all_inner_texts()
    keys(page, "Tab", "ArrowDown", "Tab", "Space", "Enter")
    expect(page.get_by_text("The same one cannot be both.")).to_be_visible(timeout=60_000)
    if scripted:
        assert_accessible(page)
    page.get_by_role("radio", name=f"the one that I learned last: {items[3]}").press("Space")
    press(page, NEXT)
    assert said(site, page) == [[items[1], items[3]]]


def test_a_long_scale_has_no_default_and_takes_a_tap_a_key_or_a_number(site, visit):
    page = arrived(agree(visit("long", has_touch=True)))
    page.tap(NEXT)
    assert (progress(page), page.input_value("[name=choice]")) == ("Question 1 of 3", "")
    assert_accessible(page)
    page.tap("[type=range]")  # The middle, where the hidden thumb already is.
    press(page, NEXT)
    page.press("[type=range]", "End")
    press(page, NEXT)
    page.fill("[name=choice]", "101")
    arrived(page).click(NEXT)
    assert page.inner_text(".counter") == "Choose a number from 0 to 100 to go on."
    page.fill("[name=choice]", "0")
    assert page.input_value("[type=range]") == "0"
    press(page, NEXT)
    assert [point for _, point in said(site, page)] == ["50", "100", "0"]


def test_hearing_a_word_and_picking_a_shape(site, visit):
    page, fetched, refused = visit("shapes"), [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("console", lambda message: refused.append(message.text))
    page.fill("[name=PROLIFIC_PID]", "heard")
    arrived(agree(page)).check("[name=beeps][value='3']")
    page.click(NEXT)
    expect(page.locator(".media-status")).to_contain_text("Please play the sound")
    assert_accessible(page)
    pass_sound_check(site, page)

    page.click("img >> nth=1")
    page.click(NEXT)
    expect(page.locator(".media-status")).to_contain_text("Please play the sound")
    assert_accessible(page)
    keys(page, "Enter")  # The Play button has the focus.
    expect(page.locator(".play")).to_have_text("Replay", timeout=60_000)
    before = set(fetched)
    press(page, NEXT)
    assert site.url + page.get_attribute("audio", "src") in before
    assert not re.search("bouba|kiki|spiky|round\\.", page.content() + "".join(fetched))
    assert (len(said(site, page)), refused) == (1, [])

    press(page, "text=I cannot hear")
    assert_accessible(page)
    press(page, "text=Leave the study")
    assert "return your submission" in page.inner_text("main")


def test_every_sound_must_play_to_its_end(site, visit):
    page = pass_sound_check(site, agree(visit("heard")))
    play(page, 0)
    page.eval_on_selector_all(".play", "all => { all[1].click(); all[2].click(); }")
    expect(page.locator(".play").nth(2)).to_have_text("Replay", timeout=60_000)
    page.get_by_role("radio", name="Most: Sound 1").check()
    page.get_by_role("radio", name="Least: Sound 3").check()
    page.click(NEXT)
    assert page.inner_text(".media-status") == "Please play sound 2 to the end before you go on."
    assert_accessible(page)
    play(page, 1)
    press(page, NEXT)
    assert progress(page) == "Question 2 of 2"


@pytest.mark.parametrize(("kind", "suffix"), [("sound", "wav"), ("picture", "png")])
def test_a_failed_load_is_said_takes_no_answer_and_can_be_tried_again(site, visit, kind, suffix):
    page = pass_sound_check(site, agree(visit("both")))
    page.route(f"**/*.{suffix}", lambda route: route.abort())
    page.reload()
    expect(page.locator(".media-status")).to_contain_text(f"A {kind} did not load")
    arrived(page).check("[name=choice][value='0']")
    page.click(NEXT)
    assert progress(page) == "Question 1 of 2"
    assert_accessible(page)
    page.unroute(f"**/*.{suffix}")
    page.click("text=Try again")
    for at in range(3):
        play(page, at)
    assert page.inner_text(".media-status") == ""
    press(page, NEXT)
    assert progress(page) == "Question 2 of 2"


def test_without_javascript_the_browsers_own_player_must_be_started(site, visit):
    page = visit("shapes", java_script_enabled=False)
    page.fill("[name=PROLIFIC_PID]", "unscripted")
    agree(page)
    for _ in range(2):
        wav = page.request.get(site.url + page.get_attribute("audio", "src")).body()
        page.press(f"[name=beeps][value='{beeps_in(wav)}']", "Space")
        press(page, NEXT)
    page.press("[name=choice][value='1']", "Space")
    press(page, NEXT)
    assert "Please play the sound before you answer" in page.inner_text("main")
    with page.expect_response("**/media/*.wav"):
        keys(page, "Tab", "Space")
    press(page, NEXT)
    assert progress(page) == "Question 2 of 2"


def test_the_clock_starts_once_the_picture_is_there(visit):
    page, held = agree(visit("seen")), []
    page.route("**/*.png", lambda route: held.append(route))
    page.reload(wait_until="domcontentloaded")
    arrived(page).check("[name=choice][value='4']")
    page.click(NEXT)
    assert "still loading" in page.inner_text(".media-status")
    waited = page.evaluate("performance.now()")
    for route in held:
        route.continue_()
    expect(page.locator(".media-status")).to_be_empty(timeout=60_000)
    page.evaluate("addEventListener('submit', (event) => event.preventDefault())")
    page.click(NEXT)
    assert page.input_value("[name=met]") == "yes"
    assert int(page.input_value("[name=ms]")) < page.evaluate("performance.now()") - waited
