"""Every page is in its study's language, and nothing else is."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from html.parser import HTMLParser
from threading import Barrier

import pytest
from django.db import OperationalError
from django.test import Client
from django.utils import translation

from harness.media import make_media_study
from harness.studies import make_study, task_design
from harness.visitor import Visitor
from predictor.sense.limits import MAX_REQUEST_BYTES
from sense_study.survey.language import Wording, say, speaking, written_date
from sense_study.survey.language.slots import slots_of
from sense_study.survey.language.texts import TEXTS
from sense_study.survey.models import ConsentVersion, Study
from sense_study.survey.pages.packet import packet_screens
from sense_study.survey.running import answers
from tests.sense_study.survey.helpers import small_study
from tests.sense_study.survey.recruitment.test_endings import SETUPS, walk

pytestmark = pytest.mark.django_db

KEYS = list(TEXTS)
# A language with no letters: a text is its number, with its placeholders and brackets.
PSEUDO = {
    slot.name: f"§{KEYS.index(slot.text.key)}§ "
    + " ".join(re.findall(r"\{\w+\}", slot.english) + ["[§]"] * ("[" in slot.english))
    for slot in slots_of(TEXTS.values(), "en")
}
HERS = {"title": "1", "instructions": "2", "debrief": "3", "background_questions": "4 | 5\n6"}
IN_PSEUDO = HERS | {"language": "qaa", "rewordings": {"qaa": PSEUDO}, "attention_checks": 1}
NOT_WORDS = r"http\S+|R_\S+|\b[A-Z0-9]{10}\b|hush|UTC|SONA|Prolific|CloudResearch Connect|\{\w+\}"


class Said(HTMLParser):
    """All that a page shows, gives a screen reader, or keeps for its scripts to say."""

    def __init__(self, html):
        super().__init__()
        self.parts = []
        self.feed(html)

    def handle_data(self, data):
        self.parts.append(data)

    def handle_starttag(self, tag, attributes):
        spoken = r"alt|title|placeholder|aria-label|data-(?!src|task).*"
        self.parts += [value for name, value in attributes if re.fullmatch(spoken, name)]


def letters_in(pages):
    said = " ".join(part for html in pages for part in Said(html).parts)
    return set(re.findall("[A-Za-z]+", re.sub(NOT_WORDS, "", said)))


def without_letters(study):
    fields = dict.fromkeys(["text", "protocol_number", "researcher_contact", "ethics_contact"], "7")
    ConsentVersion.objects.update(**fields, approval_expires=date(2999, 1, 31))
    study.stimuli.questions.update(prompt="8?")
    return study


def numbered(task, **columns):
    design = task_design(task, questions=2, **columns)
    return design.assign(word=design["word"].str.removeprefix("item"))


def packet(study):
    return [html for _, html in packet_screens(without_letters(study))]


@pytest.mark.parametrize("setup", SETUPS)
def test_no_ending_has_a_word_of_its_own(setup, later):
    links = {"failed_checks_url": "https://b.test/", "exclude_after_failed_checks": 1}
    study = make_study(design=numbered("choose"), **IN_PSEUDO | SETUPS[setup] | links)
    *pages, nowhere = packet(study) + list(walk(study, later))
    assert letters_in(pages) == set()
    assert all('lang="qaa"' in page for page in pages)
    assert "There" in letters_in([nowhere]), "the check can fail"


def test_no_question_or_notice_has_a_word_of_its_own(tmp_path, admin_client):
    studies = [
        make_study("row", numbered("scale"), **IN_PSEUDO, is_demo=True),
        make_study("long", numbered("scale", scale_high=100), **IN_PSEUDO),
    ]
    for task, kinds in [
        ("choose", ["sound"]),
        ("best-worst", ["picture"]),
        ("scale", ["sound", "picture"]),
    ]:
        studies.append(make_media_study(tmp_path, task, kinds, task, **IN_PSEUDO))
    pages = [html for study in studies for html in packet(study)]
    for study in studies:
        visitor = Visitor(f"/s/{study.slug}/").agree()
        pages += [visitor.html, visitor.pass_sound_check().html, visitor.send().html]
        home = visitor.path
        pages += [visitor.get(home + page).html for page in ("consent/", "consent/?download", "x/")]
    pages.append(Visitor("/s/row/preview/", admin_client).agree().html)
    assert letters_in(pages) == set()


def test_every_text_is_asked_for_somewhere(settings):
    """Or a translator would work on texts that nobody sees."""
    root = settings.STATICFILES_DIRS[0].parent
    files = [
        *(root / "templates/survey").rglob("*.*"),
        *(root / "sense_study/survey").rglob("*.py"),
    ]
    source = "".join(file.read_text() for file in files if file.parent.name != "texts")
    by_rule = r"(ending|error)\.\w+\.(heading|lead)|(check|qualtrics)\.\w+|\w+\.(check|most|least)"
    assert [
        key
        for key in TEXTS
        if f'"{key}"' not in source and f"'{key}'" not in source and not re.fullmatch(by_rule, key)
    ] == []


def test_errors_under_a_studys_address_are_in_its_language(monkeypatch):
    small_study(language="de")
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    home = Visitor(client=client).agree().path
    seen = [
        (client.post("/s/trial/nothing/"), 404, "Diese Seite gibt es nicht"),
        (client.get("/s/trial/p/nobody/"), 404, "Diesen Link kennen wir nicht"),
        (client.post(home, {f"a{n}": "" for n in range(1001)}), 400, "nicht gelesen"),
        (client.post(home, CONTENT_LENGTH=str(MAX_REQUEST_BYTES + 1)), 413, "nicht gelesen"),
    ]
    for error, status, words in [
        (OperationalError, 503, "nicht geklappt"),
        (KeyError, 500, "schiefgegangen"),
    ]:

        def fail(*args, error=error):
            raise error

        monkeypatch.setattr(answers, "find", fail)
        seen.append((client.get(home), status, words))
    Study.objects.update(state="draft")
    seen.append((client.get("/s/trial/"), 404, "keine laufende Studie"))
    for response, status, words in seen:
        assert response.status_code == status
        assert words in response.text and '<html lang="de"' in response.text


def test_studies_that_share_a_blank_page_keep_their_own_words(admin_client):
    same = {"design": numbered("choose"), **HERS}
    make_study("a", language="de", **same)
    make_study("b", language="de", rewordings={"de": {"question.next": "Los"}}, **same)
    make_study("c", language="he", **same)
    for slug, button, direction in [
        ("a", "Weiter", "ltr"),
        ("b", "Los", "ltr"),
        ("c", "Next", "rtl"),
    ] * 2:
        html = Visitor(f"/s/{slug}/", Client(headers={"Accept-Language": "fr"})).agree().html
        assert f">{button}</button>" in html and f'dir="{direction}"' in html
    assert translation.get_language() == "en-us"
    page = admin_client.get("/admin/studies/a/packet/", headers={"Accept-Language": "de"}).text
    assert '<html lang="en' in page and "Notice: This study is full" in page
    assert "Diese Studie ist voll" in page


def test_threads_keep_their_own_language():
    wordings = ["de", "fr", "en", Wording("de", frozenset({("question.next", "Los")}))]
    together = Barrier(len(wordings))

    def speak(wording):
        with speaking(wording):
            together.wait(60)
            said = say("question.next")
            together.wait(60)
        return said, say("question.next")

    with ThreadPoolExecutor(len(wordings)) as threads:
        said = list(threads.map(speak, wordings))
    assert said == [(word, "Next") for word in ("Weiter", "Suivant", "Next", "Los")]


def test_items_carry_their_own_language_and_a_translated_check_can_be_passed():
    study = small_study(modalities=1, language="it", attention_checks=1)
    visitor = Visitor().agree()
    while visitor.task:
        check = "mela" in visitor.words
        assert visitor.html.count('<bdi lang="en">') == (0 if check else 7)
        visitor.answer(["mela", "fiume", "finestra"] if check else None)
    assert [(p.finished, p.failed_checks) for p in study.participants.all()] == [(True, 0)]


def test_figures_in_forms_are_not_localised():
    make_study(design=numbered("scale", scale_low=0, scale_high=1000), language="de")
    visitor = Visitor().agree()
    assert 'max="1000"' in visitor.html and re.search(r'"shown" value="\d{13}"', visitor.html)
    assert "Frage 2 von 2" in visitor.send(choice="1000").html


def test_a_script_is_given_each_plural_form():
    own = {
        f"choose.more#{n}": f"{{chosen}}/{{picks}}: {{count}} {end}"
        for n, end in [(1, "a"), (2, "b"), (5, "c")]
    }
    make_study(design=numbered("choose", picks=5), language="pl", rewordings={"pl": own})
    (forms,) = (part for part in Said(Visitor().agree().html).parts if "/5: " in part)
    assert [form[-3:] for form in json.loads(forms)] == ["1 a", "2 b", "3 b", "4 b", "5 c"]


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en-GB", "3 March 2030"),
        ("de-AT", "3. März 2030"),
        ("es", "3 de marzo de 2030"),
        ("fr", "3 mars 2030"),
        ("it", "3 marzo 2030"),
        ("nl", "3 maart 2030"),
        ("pl", "3 marca 2030"),
        ("yo", "2030-03-03"),
    ],
)
def test_a_date_is_written_as_the_language_writes_it(language, written):
    with speaking(language):
        assert written_date(date(2030, 3, 3)) == written
