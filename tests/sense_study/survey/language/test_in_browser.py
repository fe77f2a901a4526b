"""A whole study in each language, in headless Chromium on a phone's screen."""

import re
from contextlib import closing

import pytest
from wordfreq import zipf_frequency

from harness.crowd import open_study
from harness.live import Live
from harness.markup import beeps_in
from tests.sense_study.survey.pages.browsing import NEXT, PHONE, arrived, assert_accessible, press

STUDIES = r"""
import re
from harness.studies import make_design
from sense_study.survey.studies import consent, lifecycle, rewording
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.usual_prompts import usual_prompts

def opened(study):
    study.consents.all().delete()
    questions, task = study.stimuli.questions, study.stimuli.task
    if study.slug not in ("de", "en"):
        questions.update(modality="visual", prompt=usual_prompts(task, "visual", 1, "en")[1])
    rewording.change_language(study, COMMAND_LINE, study.slug)
    fields = consent.current_fields(study)
    filled = {name: re.sub(r"\[\[.*?\]\]", "123", fields[name]) for name in consent.WORDED}
    consent.add_consent(study, COMMAND_LINE, **filled, approval_expires="2999-03-03")
    lifecycle.open_study(study, COMMAND_LINE)

each = {"state": "draft", "attention_checks": 1, "questions_per_participant": 1}
heard = {"names": ["blim", "trok", "zufa"], "questions": 1} | each
back, files = "https://example.org/done?cc=C1&experiment_id=1", home() / "files"
words = make_design(["visual", "auditory"])
long = task_design("scale", 1, scale_low=0, scale_high=100).assign(word="blim")
for made in [
    make_study("en", words, **each),
    make_study("de", words, recruiter="prolific", completion_url=back, in_blocks=True,
               background_questions="Alter | 18 | 19", **each),
    make_study("es", long, recruiter="sona", completion_url=back + "&credit_token=x", **each),
    make_media_study(files, "best-worst", ["sound"], "fr", **heard),
    make_media_study(files, "choose", ["picture"], "it", recruiter="cloudresearch",
                     completion_code="C2", **heard),
    make_media_study(files, "scale", ["sound", "picture"], "nl", **heard),
]:
    opened(made)
"""
SAID = """() => [
  document.title,
  document.body.textContent,
  ...[...document.querySelectorAll("*")].flatMap((element) => [...element.attributes])
    .filter(({ name }) => /^(alt|title|aria-label|data-(?!src|task).*)$/.test(name))
    .map(({ value }) => value),
].join(" ")"""
NOT_PROSE = r"http\S+|\{\w+\}|CloudResearch Connect|Prolific|R_\w+|\b[A-Z0-9]{10}\b"
ALSO_THEIRS = {"es": {"use"}, "fr": {"but"}, "nl": {"back"}}  # The last as in back-ups.


def english_in(text, language):
    """Words that are common in English and over fifteen times rarer here, by wordfreq."""
    words = set(re.findall(r"(?<![\w’])[^\W\d]{3,}(?![\w’])", re.sub(NOT_PROSE, " ", text).lower()))
    return {
        word
        for word in words - ALSO_THEIRS.get(language, set())
        if zipf_frequency(word, "en") > max(3.5, zipf_frequency(word, language) + 1.2)
    }


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with closing(Live(tmp_path_factory.mktemp("languages") / "home")) as live:
        open_study(live, STUDIES)
        live.serve("--no-worker")
        yield live


def answer(site, page):
    for sound in page.locator("audio").all():
        sound.dispatch_event("ended")
    if page.locator("[name=beeps]").count():
        wav = page.request.get(site.url + page.get_attribute("audio", "src")).body()
        page.check(f"[name=beeps][value='{beeps_in(wav)}']")
    elif page.locator("[name=best]").count():
        page.check("[name=best] >> nth=0")
        page.check("[name=worst] >> nth=1")
    elif page.locator("[type=number]").count():
        page.fill("[type=number]", "50")
    else:
        for place in range(int(page.get_attribute("form", "data-picks"))):
            page.check(f"[name=choice] >> nth={place}")


def take(site, browser, language, folder):
    """Gives all that was said. Each page is first sent unanswered, and is pictured in `folder`."""
    said = []
    with browser.new_context(viewport=PHONE, locale="en-US") as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", lambda error: said.append(f"The script failed: {error}"))

        def look():
            said.append(arrived(page).evaluate(SAID))
            assert page.get_attribute("html", "lang") == language
            assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
            page.screenshot(path=folder / f"{language}-{len(said):02}.png", full_page=True)

        page.goto(f"{site.url}/s/{language}/?id=12")
        look()
        press(page, "[value=decline]")
        look()
        page.goto(f"{site.url}/s/{language}/?id=13")
        press(page, "[value=agree]")
        assert_accessible(page)
        while page.locator("[data-picks]").count():
            arrived(page).click(NEXT)
            look()
            answer(site, page)
            said.append(page.evaluate(SAID))
            press(page, NEXT)
        if page.locator("[name=background-0]").count():
            look()
            press(page, "button.go")
        assert page.inner_text("#completion-code")
        look()
        home = page.url
        said.append(page.request.get(f"{home}consent/?download").text())
        for address in ("consent/", "nothing/", "withdraw/"):
            page.goto(home + address)
            look()
        press(page, "[value=erase]")
        look()
    return " ".join(said)


@pytest.mark.parametrize("language", ["de", "es", "fr", "it", "nl"])
def test_no_english_is_left(site, browser, language, tmp_path):
    assert english_in(take(site, browser, language, tmp_path), language) == set()


def test_english_would_be_noticed(site, browser, tmp_path):
    said = take(site, browser, "en", tmp_path)
    for language in ("de", "es", "fr", "it", "nl"):
        assert {"chosen", "withdraw", "choose", "answers"} <= english_in(said, language)
