"""The form that composes a study, and the Stimuli tab of a study that no model chose."""

import re

import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from harness.media import make_shapes_study, picture, sound
from harness.studies import make_design, make_study
from predictor.media.stored import missing_media
from predictor.models import Job
from predictor.sense import compose_design
from predictor.sense.questions import TASKS, Scale
from predictor.stimuli import design_table
from sense_study.survey.models import Study
from tests.previews import accepted, corrected, previewed

pytestmark = pytest.mark.usefixtures("own_home")
URL, TAB = "/admin/compose/", "/admin/studies/mine/stimuli/"
FORM = {"slug": "mine", "source": "pasted", "task": "scale", "scale_low": -2, "scale_high": 2}
FORM |= {"pasted": "word\tVoicing\r\nBouba\tvoiced\r\nkiki\t<b>\r\nmalúma\tvoiced\r\ntakete\tnot"}
FORM |= {"dimension_0": "size", "prompt_0": "How big?", "labels_0": "small|big"}


@pytest.fixture
def composed(client, user, run_jobs):
    def send(**changes):
        assert client.post(URL, FORM | changes).status_code == 302
        run_jobs()
        return Study.objects.get(slug="mine", memberships__user=user)

    return send


def test_pasted_cells_become_a_draft_that_the_tab_shows(client, composed):
    study = composed(dimension_3="age", prompt_3="How old?")
    assert Job.objects.get().result == {"url": TAB, "redirect": True}
    assert (study.stimuli.task, study.in_blocks) == (Scale(-2, 2), True)
    assert study.stimuli.provenance["composed"]["source"] == "pasted"
    page = client.get(TAB).text
    assert re.findall(r'translate="no">(\w+)</th>', page) == ["Bouba", "kiki", "malúma", "takete"]
    for said in ("How big?", "(small | big)", "How old?", "&lt;b&gt;", "/s/mine/preview"):
        assert said in page
    assert "Balance" not in page and "model" not in page.split("<h2")[-1]


@pytest.mark.parametrize("task", TASKS)
def test_the_fields_of_other_tasks_count_for_nothing_and_the_size_holds(client, composed, task):
    changes = {"task": task, "set_size": 3, "picks": 2, "people": 12, "pages": 2, "count": 4}
    told = client.post(f"{URL}size/", FORM | changes).json()["text"]
    assert told.startswith("12 people give each of the 4 items")
    assert composed(**changes).stimuli.task.name == task
    assert told in client.get(TAB).text
    assert "Q1.1" in client.get(f"{TAB}questions/").text


def test_the_example_of_labels_runs_the_way_that_the_task_scores(client, composed):
    assert 'placeholder="small' not in client.get(URL).text
    asked = {"task": "best-worst", "set_size": 3}
    refusal = client.post(URL, FORM | asked | {"labels_0": "a, b"}).context["form"].errors.as_text()
    composed(**asked, labels_0="")
    for said in (refusal, client.get(f"{TAB}prompts/").text):
        assert "Biggest | Smallest" in said and "small |" not in said


def test_a_slip_in_a_hidden_field_stops_nothing(composed):
    assert composed(set_size=0, count=-1, scale_high="").stimuli.task == Scale(-2, 7)


def test_the_items_are_described_as_she_types(client, user):
    found = client.post(f"{URL}items/", FORM).json()
    assert found == {
        "count": 4,
        "sounds": 0,
        "text": "4 items: Bouba, kiki, malúma, takete. Variables: Voicing.",
    }
    refused = client.post(f"{URL}items/", FORM | {"pasted": "a,1\nb,2"}).json()
    assert refused["bad"] and "each item on its own line" in refused["text"]
    assert client.post(f"{URL}items/", {}).json() == {}


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"pasted": ""}, "needs items"),
        ({"pasted": " \n"}, "Give the items"),
        ({"source": "file"}, "needs items"),
        ({"source": "pool", "pool": "shipped"}, "needs items"),
        ({"prompt_0": ""}, "needs a question"),
        ({"dimension_0": ""}, "cannot name a dimension"),
        ({"labels_0": "small, big"}, "Separate labels with a bar"),
        ({"scale_low": 5}, "cannot run from 5 to 2"),
        ({"pages": 5}, "only 4 different"),
    ],
)
def test_a_mistake_keeps_the_form_and_starts_nothing(client, user, change, said):
    assert said in client.post(URL, FORM | change).text
    assert not Job.objects.exists()


def test_files_are_matched_at_once_and_what_was_left_out_is_told(client, user, run_jobs):
    def files(*names):
        table = SimpleUploadedFile("my.csv", b"item,sound\nba,ba.wav\nki,ki.wav")
        media = [SimpleUploadedFile(name, sound()) for name in names]
        return {"source": "file", "items": table, "media": media}

    assert "missing: ki.wav" in client.post(URL, FORM | files("ba.wav")).text
    shown = previewed(client, run_jobs, URL, FORM | files("ba.wav", "ki.wav", "spare.wav"))
    accepted(client, run_jobs, shown)
    assert not missing_media(Study.objects.get().stimuli)
    assert "spare.wav" in client.get(Job.objects.get().get_absolute_url()).text
    page = client.get(TAB).text
    assert page.count("<audio") == 2 and "my.csv" in page


def test_an_uploaded_table_is_shown_and_corrected_before_the_draft(client, user, run_jobs):
    table = SimpleUploadedFile("my.csv", b"No.,Shown,Cond.\n1,bouba,round\n2,kiki,spiky")
    page = previewed(client, run_jobs, URL, FORM | {"source": "file", "items": table})
    assert "<td>bouba</td>" in page.text
    page = previewed(client, run_jobs, *corrected(page, "items", Shown="item"))
    accepted(client, run_jobs, page)
    assert design_table(Study.objects.get().stimuli)["word"].tolist() == ["bouba", "kiki"]


def test_pictures_alone_can_be_the_items(composed):
    media = [SimpleUploadedFile(f"{name}.png", picture()) for name in "ab"]
    assert composed(source="media", media=media).title == "A study of pictures"


def test_a_drawn_word_is_vetoed_everywhere(client, composed, stored_pool, run_jobs):
    drawn = {"source": "pool", "pool": "made-up", "count": 8, "dimension_0": "haptic"}
    stimuli = composed(**drawn, task="best-worst", rounds=2, pages=2).stimuli
    before = design_table(stimuli)
    gone = before["word"][0]
    assert f'name="word" value="{gone}"' in client.get(TAB).text
    client.post(TAB, {"word": gone})
    run_jobs()
    after = design_table(stimuli)
    new = after["word"][0]
    assert new not in set(before["word"])
    assert after["word"].equals(before["word"].replace(gone, new))
    ratings = stored_pool.table.set_index("word")["haptic"]
    assert after["rating"].tolist() == ratings[after["word"]].tolist()
    assert f"{new}</strong> replaces" in client.get(TAB).text


def test_cues_and_pictures_are_shown(client, user, tmp_path):
    study = make_shapes_study(tmp_path / "files")
    study.memberships.create(user=user, role=1)
    page = client.get(f"/admin/studies/{study.slug}/stimuli/questions/").text
    assert "Cue" in page and "<audio" in page and 'class="thumb"' in page


@pytest.mark.parametrize(
    "change",
    [
        {"rating": float("nan")},
        {"role": ""},
        {"form": list("abcdefg") * 2},
        {"role": "target", "picks": 1},
        {"wordlikeness": "high", "old20": None, "resemblance": "some", "giveaway": None},
    ],
)
def test_any_imported_design_can_be_reviewed(client, user, change):
    design = make_design(["head"], 2).assign(**change)
    make_study("mine", design, user)
    for part in ("", "questions/", "items/"):
        assert design["word"][0] in client.get(TAB + part).text


def test_a_page_makes_no_more_queries_for_more_items(client, user):
    counts = []
    for slug, count in ("small", 3), ("large", 300):
        items = pd.DataFrame({"item": [f"w{n}" for n in range(count)], "n": range(count)})
        make_study(slug, compose_design(items, "scale", {"size": "?"}), user)
        with CaptureQueriesContext(connection) as queries:
            for part in ("", "questions/"):
                assert client.get(f"/admin/studies/{slug}/stimuli/{part}?page=2").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("dimension", "cue", "said"),
    [("visual", "", ">Compare</button>"), ("size", "", "No model here"), ("visual", "a", "cues")],
)
def test_tabs_offer_nothing_that_the_study_cannot_give(client, composed, dimension, cue, said):
    composed(dimension_0=dimension).stimuli.questions.update(cue=cue)
    page = client.get("/admin/studies/mine/compare/").text
    assert said in page and ("nothing to compare" in page) != (">Compare</button>" in page)
    page = client.get("/admin/studies/mine/export/").text
    assert 'value="long"' in page and 'value="ngrams"' not in page


def test_a_preview_begins_though_its_page_has_no_token_and_sends_no_origin(composed, user):
    composed()
    browser = Client(enforce_csrf_checks=True, headers={"Origin": "null"})
    browser.force_login(user)
    begun = browser.post("/s/mine/preview/", {"consent": "agree"})
    assert "How big?" in browser.get(begun["Location"]).text
    assert browser.post(f"{TAB}prompts/", {"prompt_0": "How old?"}).status_code == 403
