"""The design form, the Stimuli tab and the veto, as a researcher meets them."""

import html
import re
from dataclasses import replace
from importlib import import_module

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from harness.studies import make_design, make_study
from predictor.jobs import enqueue
from predictor.models import Job
from predictor.sense.errors import SenseError
from predictor.sense.pools.pool import Pool
from predictor.sense.pools.store import POOLS
from predictor.sense.progress import silent
from predictor.sense.selection.settings import Settings
from predictor.sense.selection.size import Size
from predictor.sense.words.ngrams import ngrams
from predictor.stimuli import design_table, ngram_table
from sense_study.survey import work
from sense_study.survey.admin.stimuli import review
from sense_study.survey.models import Study, Trial
from sense_study.survey.studies.access import COMMAND_LINE, Actor, Role
from sense_study.survey.studies.designing import design_study
from sense_study.survey.studies.vetoes import veto_words
from tests.predictor.sense.selection.pools import assert_matched

SMALL = Settings(modalities=("haptic",), questions=3, targets=2, distractors=3, per_participant=1)
FORM = {"slug": "mine", "title": "Mine", "pool": "made-up", "preset": "matched", "seed": 7}
FORM |= {"modalities": ["haptic"], "questions": 3, "targets": 2, "distractors": 3}
FORM |= {"per_participant": 1}
TAB = "/admin/studies/draft/stimuli/"


@pytest.fixture
def draft(stored_pool, user):
    return design_study("draft", Actor.of(user), stored_pool, SMALL, silent)


def words_of(study):
    return design_table(study.stimuli).word.tolist()


def text_of(response):
    return html.unescape(response.content.decode())


def test_the_form_makes_a_draft_with_its_record(client, user, stored_pool, run_jobs):
    response = client.post("/admin/design/", FORM)
    assert response.url == Job.objects.get().get_absolute_url() and not Study.objects.exists()
    run_jobs()
    study = Study.objects.get(slug="mine", title="Mine", state="draft", memberships__user=user)
    assert Job.objects.get().result["url"] == "/admin/studies/mine/stimuli/"
    assert study.questions_per_participant == 1
    assert_matched(design_table(study.stimuli), stored_pool, SMALL)
    record = study.stimuli.provenance
    assert (record["preset"], record["seed"], record["model"]) == ("matched", 7, "made-up")
    assert record["settings"] == {name: FORM[name] for name in list(FORM)[5:]}
    assert record["pool"]["name"] == "made-up"
    assert set(ngram_table(study.stimuli).index) == {n for w in words_of(study) for n in ngrams(w)}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"slug": "DRAFT"}, "is taken"),
        ({"slug": "my study"}, "cannot name a study"),
        ({"per_participant": 4}, "not 4"),
        ({"pool": "other"}, "not one of the available choices"),
    ],
)
def test_the_form_refuses_before_any_work(client, user, stored_pool, change, message):
    make_study("draft", make_design(["head"]))
    assert message in text_of(client.post("/admin/design/", FORM | change))
    assert not Job.objects.exists()


def test_the_form_leaves_out_only_studies_that_the_researcher_can_see(client, draft, run_jobs):
    make_study("theirs", make_design(["head"]))
    page = text_of(client.get("/admin/design/"))
    assert re.findall(r'name="exclude_study" value="(\w+)"', page) == ["draft"]
    refused = client.post("/admin/design/", FORM | {"exclude_study": ["theirs"]})
    assert "not one of the available choices" in text_of(refused)

    client.post("/admin/design/", FORM | {"exclude_study": ["draft"]})
    run_jobs()
    mine = Study.objects.get(slug="mine")
    assert mine.stimuli.provenance["excluded"] == sorted(words_of(draft))
    assert not set(words_of(mine)) & set(words_of(draft))

    client.post("/admin/design/", FORM | {"slug": "late", "exclude_study": ["draft"]})
    draft.memberships.all().delete()
    run_jobs()
    assert "no study named 'draft'" in Job.objects.get(title="Design late").error


def test_the_tab_shows_every_word_and_the_balance(client, draft):
    page = text_of(client.get(TAB))
    assert re.findall(r'name="word" value="(\w+)"', page) == words_of(draft)
    assert "All 12 checks are met" in page
    assert page.count("<figure") == 5


def test_the_doubtful_words_come_first_with_what_they_recall(client, user):
    design = make_design(["head", "mouth"], 1).assign(giveaway=False, wordlikeness=0.5, recalls="")
    design["resemblance"] = range(14)
    design.loc[0, "giveaway"], design.loc[1, "wordlikeness"] = True, 0.01
    design.loc[13, ["word", "recalls"]] = design.word[2], "<tongue>"
    make_study("draft", design, user)
    page = client.get(TAB).text
    assert re.findall(r'<b translate="no">(\w+)', page) == list(
        design.word[[0, 1, *range(13, 2, -1)]]
    )
    assert "&lt;tongue&gt;</i> · Mouth" in page and page.count(">Odd<") == 1


def test_the_questions_have_a_page_of_their_own(client, draft):
    page = text_of(client.get(f"{TAB}questions/"))
    assert re.findall(r'<th scope="row" translate="no">(\w+)', page) == words_of(draft)


def test_the_form_the_tab_and_the_overview_tell_the_same_size(client, user, stored_pool, run_jobs):
    form = FORM | {"questions": "", "people": 2000}
    told = client.get("/admin/design/size/", form).json()["text"]
    assert told in text_of(client.post("/admin/design/", form | {"slug": ""}))
    client.post("/admin/design/", form)
    run_jobs()
    study = Study.objects.get()
    size = Size(2000, 1, study.stimuli.questions.count(), 1, 2, 3)
    assert size == size.fitted() and told == size.told()
    for url in ("/admin/studies/mine/stimuli/", study.get_absolute_url()):
        assert f'<p class="note">{told}' in text_of(client.get(url))

    Study.objects.update(quota=60, questions_per_participant=2)
    told = replace(size, people=60, per_participant=2).told("With its quota of")
    assert f'<p class="note warn">{told}' in text_of(client.get(study.get_absolute_url()))


def test_an_imported_design_is_measured_as_far_as_it_can_be(client, user):
    design = make_design(["head", "mouth"])
    design.loc[[0, 28], "word"] = "<b>averyveryverylongword</b>"
    make_study("draft", design, user, Study.State.DRAFT)
    response = client.get(TAB)
    page = text_of(response)
    assert b"<b>avery" not in response.content
    assert "Not known for these words: OLD20, Bigram frequency, Word-likeness." in page
    assert "Repeats (<b>averyveryverylongword</b>)" in page
    assert "no pool to draw a replacement from" in page and 'name="word"' not in page


def test_the_tab_makes_no_more_queries_for_more_questions(client, user):
    counts = []
    for slug, questions in (("small", 1), ("large", 40)):
        make_study(slug, make_design(["head", "mouth"], questions), user)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/admin/studies/{slug}/stimuli/?page=2").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_veto_replaces_the_words_and_all_that_rested_on_them(
    client, draft, stored_pool, run_jobs
):
    before = words_of(draft)
    for kind in ("preview", "simulated"):
        person = draft.participants.create(kind=kind)
        person.trials.create(position=0, question=draft.stimuli.questions.first(), picks=3)
    client.post(TAB, {"word": [before[0], before[9]]})
    run_jobs()
    after = words_of(draft)
    assert after[1:9] == before[1:9] and not {before[0], before[9]} & set(after)
    assert_matched(design_table(draft.stimuli), stored_pool, SMALL)
    assert set(ngram_table(draft.stimuli).index) == {n for word in after for n in ngrams(word)}
    assert not draft.participants.exists() and not Trial.objects.exists()
    told = f"In Q1.1, {after[0]} replaces {before[0]}. In Q1.2, {after[9]} replaces {before[9]}."
    assert draft.audit_events.get(action="vetoed words", actor="researcher").detail == told

    study = Study.objects.get()
    assert (
        veto_words(study, [before[0], before[9]], COMMAND_LINE) == told
    )  # a repeat changes nothing
    assert words_of(study) == after and len(study.stimuli.provenance["vetoes"]) == 2


def test_ticks_are_kept_from_page_to_page(client, draft, monkeypatch):
    monkeypatch.setattr(import_module(review.__module__), "WORDS_PER_PAGE", 10)

    def turn(page, words):
        shown = text_of(client.post(TAB, {"word": words, "page": page}, follow=True))
        assert f'name="page" value="{3 - page}"' in shown
        return re.findall(r'name="word" value="(\w+)" checked', shown)

    first, *_, last = words_of(draft)
    assert turn(2, [first]) == [first]
    assert turn(1, [last, first]) == [first, last]
    assert turn(2, [last]) == [last]
    assert client.post(TAB, {"word": first, "questions": 1}).url == f"{TAB}questions/"
    assert re.findall(r'value="(\w+)" checked', text_of(client.get(TAB))) == [first]
    assert not Job.objects.exists()


def test_a_viewer_cannot_veto(client, draft):
    draft.memberships.update(role=Role.VIEWER)
    assert 'name="word"' not in text_of(client.get(TAB))
    assert client.post(TAB, {"word": words_of(draft)[0]}).status_code == 403
    assert not Job.objects.exists()


def test_a_study_that_opens_during_a_veto_keeps_its_words(client, draft, monkeypatch):
    before, rate = words_of(draft), Pool.ngram_ratings

    def open_meanwhile(*args):
        Study.objects.update(state=Study.State.OPEN)
        return rate(*args)

    monkeypatch.setattr(Pool, "ngram_ratings", open_meanwhile)
    with pytest.raises(SenseError, match="they are fixed"):
        veto_words(draft, before[:1], COMMAND_LINE)
    assert words_of(draft) == before
    assert "they are fixed" in text_of(client.post(TAB, {"word": before[0]}, follow=True))
    assert not Job.objects.exists()


def test_of_two_vetoes_at_once_the_second_overwrites_nothing(draft):
    stale = Study.objects.select_related("stimuli").get()
    first, second = words_of(draft)[:2]
    veto_words(draft, [first], COMMAND_LINE)
    with pytest.raises(SenseError, match="changed the words meanwhile"):
        veto_words(stale, [second], COMMAND_LINE)


def test_no_veto_over_imported_answers_or_without_the_pool(client, draft):
    person = draft.participants.create(kind="imported")
    with pytest.raises(SenseError, match="they are fixed"):
        veto_words(draft, words_of(draft)[:1], COMMAND_LINE)
    person.delete()
    (POOLS.folder("made-up") / "pool.json").write_text("damaged")
    assert "made-up, rated by" not in text_of(client.get("/admin/design/"))
    with pytest.raises(SenseError, match="gone or has changed"):
        veto_words(draft, words_of(draft)[:1], COMMAND_LINE)


def test_a_job_from_before_studies_were_sized_keeps_its_questions(user, stored_pool, run_jobs):
    enqueue(work.design, "Design mine", FORM, owner=user)
    run_jobs()
    assert Study.objects.get().stimuli.questions.count() == FORM["questions"]
