"""Choosing a language and rewording texts, in the admin and from the command line."""

import csv
from contextlib import suppress
from html import escape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from harness.visitor import Visitor
from predictor.sense.errors import SenseError
from sense_study.survey.language import Wording, speaking
from sense_study.survey.language.slots import slots_of
from sense_study.survey.language.texts import TEXTS
from sense_study.survey.models import Study
from sense_study.survey.studies.rewording import untranslated
from sense_study.survey.templatetags.say import say_marked
from tests.helpers import run
from tests.sense_study.survey.helpers import log, typed_in

TAB = "/admin/studies/trial/language/"
MARKUP = '<img src=x> "%s" %(a)s & \\1'


@pytest.fixture
def ready(new_study):
    return new_study(state=Study.State.DRAFT)


def own():
    return Study.objects.get(slug="trial").wording.own


def save(client, changes, page=None):
    return client.post(TAB, typed_in(page or client.get(TAB)) | {"part": "texts"} | changes)


def rows_of(file):
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def test_her_wording_is_shown_as_text_audited_copied_and_then_fixed(ready, as_):
    client = as_("editor")
    changes = {
        "consent.heading": MARKUP,
        "question.changes": f"[{MARKUP}]",
        "question.offline": MARKUP + " {button}",
    }
    assert save(client, changes).status_code == 302
    assert log(ready)[0] == ("editor", "reworded texts", ", ".join(changes))
    late = client.get(TAB)
    run("study", "open", "trial")
    visitor = Visitor()
    for html in (visitor.html, visitor.agree().html, client.get(TAB).text):
        assert escape(MARKUP) in html and "<img src=x" not in html
    refused = save(client, {"question.next": "Too late"}, late)
    assert "they are fixed" in refused.text and "Too late" in refused.text
    for arguments in (["texts", "trial", "question.next=On"], ["language", "trial", "de"]):
        with pytest.raises(CommandError, match="they are fixed"):
            run("study", *arguments)
    run("study", "copy", "trial", "again")
    assert Study.objects.get(slug="again").wording.own == own() == changes


@pytest.mark.parametrize(
    ("key", "text", "told"),
    [
        ("consent.agree", "I agree", "Keep {age}"),
        ("consent.agree", "I am {Alter}", "takes only {age}"),
        ("consent.agree", "{age} {age.__class__}", "cannot be filled in"),
        ("consent.agree", "I am {age", "cannot be filled in"),
        ("consent.lead", "{0}", "no placeholder"),
        ("earlier.begun", "Carry on", "square brackets"),
        ("earlier.begun", "[Carry] [on]", "square brackets"),
        ("sound_check.tries#2", "More tries", "Keep {count}"),
        ("check.apple", "River", "would both read"),
        ("best_worst.most", "least", "would both read"),
        ("consent.lead", "a" * 2001, "over the limit"),
    ],
)
def test_a_mistake_is_named_and_loses_nothing(ready, as_, key, text, told):
    page = save(as_("editor"), {key: text, "question.next": "Onward"})
    assert told in page.text and escape(text) in page.text and "Onward" in page.text
    with pytest.raises(CommandError, match=told):
        run("study", "texts", "trial", f"{key}={text}", "question.next=Onward")
    assert own() == {}


@given(st.text("{}[]<>%a \n\0\xa0") | st.text())
def test_whatever_is_accepted_can_be_shown(text):
    (slot,) = slots_of([TEXTS["earlier.begun"]], "en")
    for typed in (text, f"{text}[a]"):
        with (
            suppress(SenseError),
            speaking(Wording("en", frozenset({(slot.name, slot.checked(typed))}))),
        ):
            assert say_marked(slot.name, "/").count("<") == 2


def test_colleagues_keep_each_others_texts_and_languages_keep_their_own(ready, as_):
    client = as_("editor")
    page = client.get(TAB)
    run("study", "texts", "trial", "question.next=Onward")
    save(client, {"consent.decline": "No"}, page)
    assert own() == {"question.next": "Onward", "consent.decline": "No"}
    page = client.get(TAB)
    run("study", "language", "trial", "de")
    assert "changed to German" in save(client, {"consent.lead": "Read"}, page).text
    assert own() == {}
    run("study", "language", "trial", "en-gb")
    run("study", "texts", "trial", "question.next=")
    assert own() == {"consent.decline": "No"}


def test_any_code_of_a_language_finds_its_translation_and_a_made_up_one_is_refused(ready):
    assert run("study", "language", "trial", "ger") == ("de\n", "")
    with pytest.raises(CommandError, match="not a language code"):
        run("study", "language", "trial", "xx")


def test_changing_the_language_renews_only_what_is_ours(ready, as_):
    client = as_("editor")
    run("study", "set", "trial", "debrief=Mille grazie")
    assert "not a language code" in client.post(TAB, {"part": "language", "language": "../x"}).text
    page = client.post(TAB, {"part": "language", "language": "Italian"}, follow=True)
    assert "The Italian texts are model-made" in page.text and "Avanti" in page.text
    ready.refresh_from_db()
    assert (ready.language, ready.debrief) == ("it", "Mille grazie")
    assert "studio" in ready.instructions
    assert ("editor", "changed language", "From en to it") in log(ready)


def test_a_language_that_we_do_not_ship_opens_only_knowingly(ready, as_):
    assert "of the pages’ texts, the title" in run("study", "language", "trial", "pl").err
    ready.refresh_from_db()
    left = untranslated(ready)
    assert "choose.more#5" in left and not {"sona.button", "sound.play", "scale.rule"} & {*left}
    run("study", "texts", "trial", "question.next=Dalej")
    with pytest.raises(CommandError, match=f"Polish. Still in English: {len(left) - 1} of"):
        run("study", "open", "trial")
    run("study", "language", "trial", "--allow-english")
    run("study", "language", "trial", "cs")
    assert "Still in English" in as_("viewer").get("/admin/studies/trial/").text
    run("study", "language", "trial", "pl", "--allow-english")
    run("study", "open", "trial")
    assert ">Dalej<" in Visitor().agree().html


@pytest.mark.parametrize(
    ("encoding", "separator"), [("utf-8", ","), ("utf-16", "\t"), ("utf-8-sig", ";")]
)
def test_a_translator_fills_in_the_table(ready, tmp_path, encoding, separator):
    run("study", "language", "trial", "pl")
    run("study", "texts", "trial", "--out", file := tmp_path / "texts.csv")
    rows = rows_of(file)
    assert {row["text"] for row in rows} == {""}
    for row in rows:
        row["text"] = (
            f"=Zażółć gęślą, {row['english']}" if row["in_this_study"] == "yes" else row["english"]
        )
    with file.open("w", encoding=encoding, newline="") as out:
        csv.writer(out, delimiter=separator).writerows(
            [["Texts"], [], map(str.upper, rows[0]), *map(dict.values, rows)]
        )
    assert "pages’ texts" not in run("study", "texts", "trial", "--file", file).err
    assert own() == {row["key"]: row["text"] for row in rows if row["in_this_study"] == "yes"}
    run("study", "texts", "trial", "--out", file)
    assert "Texts changed: 0." in run("study", "texts", "trial", "--file", file).err


def test_letters_in_an_unknown_code_page_are_not_guessed(ready, tmp_path):
    (file := tmp_path / "texts.csv").write_text("key;text\nquestion.next;Nächste\n", "cp1252")
    run("study", "language", "trial", "pl")
    with pytest.raises(CommandError, match="CSV UTF-8"):
        run("study", "texts", "trial", "--file", file)
    run("study", "language", "trial", "de")
    run("study", "texts", "trial", "--file", file)
    assert own() == {"question.next": "Nächste"}


def test_the_admin_gives_and_takes_the_table(ready, as_):
    client = as_("editor")
    run("study", "language", "trial", "fr")
    table = as_("viewer").get(f"{TAB}texts.csv").content

    def upload(content):
        file = SimpleUploadedFile("texts.csv", content)
        return client.post(TAB, {"part": "file", "file": file}, follow=True).text

    assert "Texts changed: 1." in upload(table.replace(b"Suivant", "Prêt\xa0!".encode()))
    assert "No text has this key" in upload(b"key,text\nnext,Oui\nconsent.lead,Lisez\n")
    assert "a second text" in upload(b"key,text\nconsent.lead,Oui\nconsent.lead,Lisez\n")
    assert "needs a header row" in upload(b"a,b\n1,2\n")
    assert own() == {"question.next": "Prêt\xa0!"}
    upload(table)
    assert own() == {}
