import re

import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from harness.media import sound
from harness.studies import make_study
from predictor.models import Job
from sense_study.survey.models import Study
from tests.sense_study.survey.media.helpers import actions, contents, listing, states

TAB = "/admin/studies/{}/media/".format


def wav(name="kiki.wav", pitch=500):
    return SimpleUploadedFile(name, sound(pitch))


def page_of(study, word):
    return f"{TAB(study.slug)}{study.stimuli.items.get(word=word).pk}/"


def test_an_upload_is_a_job_that_says_what_it_did(written, as_, run_jobs):
    editor = as_("editor")
    assert "Choose the files first" in editor.post(TAB("written") + "upload/").text
    job = editor.post(TAB("written") + "upload/", {"media_folder": [wav(), wav("spare.wav")]}).url
    run_jobs()
    said = editor.get(job).text
    assert all(part in said for part in ("Stored: kiki.", "take part: bouba.", "out: spare.wav"))
    assert "missing: bouba" in editor.get(written.get_absolute_url()).text
    page = editor.get(TAB("written"), {"show": "missing"}).text
    assert "1 item lacks its file" in page
    assert re.findall(r'translate="no">(\w+)</a>', page) == ["bouba"]
    assert written.audit_events.first().actor == "editor"


def test_one_file_is_replaced_or_removed_from_its_items_page(shapes, as_):
    editor, url = as_("editor"), page_of(shapes, "kiki") + "?q=ki"
    assert "is damaged" in editor.post(url, {"file": SimpleUploadedFile("a.wav", b"<html>")}).text
    assert editor.post(url, {"file": wav("any.wav")}).url == TAB("shapes") + "?q=ki"
    assert contents(shapes)["kiki"] == sound(500)
    editor.post(url, {"remove": "sound"})
    assert states(shapes)["kiki"] == "missing"
    assert actions(shapes) == ["uploaded media", "removed media"]


def test_she_speaks_and_corrects_only_what_she_typed(written, as_, run_jobs, encoders):
    editor, url = as_("editor"), TAB("written")
    job = editor.post(url + "speak/", {"voice": "en_US-ljspeech-medium"}).url
    run_jobs()
    assert editor.get(job, follow=True).text.count("<audio") == 4
    for typed in (["BOO-buh", ""], ["", "/ˈkiki/"]):  # two colleagues, from the same page
        editor.post(url + "correct/", {"item": ["bouba", "kiki"], "was": ["", ""], "say": typed})
        run_jobs()
    assert [row["phonemes"] for row in listing(written).values()][:2] == ["bˈuːbə", "kˈiːki"]
    job = editor.post(url + "correct/", {"item": "kiki", "was": "", "say": "/☃/"}).url
    run_jobs()
    assert "no sound for ☃" in editor.get(job).text


@pytest.mark.parametrize("path", ["upload/", "speak/", "correct/", "spelling/", "written/", "item"])
def test_a_viewer_listens_but_changes_nothing(shapes, as_, path):
    viewer, url = as_("viewer"), page_of(shapes, "kiki") if path == "item" else TAB("shapes") + path
    assert viewer.post(url, {"media": wav(), "file": wav(), "spelling": "show"}).status_code == 403
    for page in (viewer.get(TAB("shapes")).text, viewer.get(page_of(shapes, "kiki")).text):
        assert "<audio" in page
        assert not re.search('type="file"|name="(remove|spelling|voice|say)"', page)


def test_a_job_needs_the_role_when_it_runs_too(shapes, as_, run_jobs):
    before = contents(shapes)
    as_("editor").post(TAB("shapes") + "upload/", {"media": wav()})
    shapes.memberships.update(role=1)
    run_jobs()
    assert "editor role" in Job.objects.get().error
    assert contents(shapes) == before


def test_the_spelling_is_chosen_until_the_study_opens(shapes, as_):
    editor, url = as_("editor"), TAB("shapes") + "spelling/"
    assert "<strong>see</strong>" in editor.post(url, {"spelling": "show"}, follow=True).text
    Study.objects.update(state="open")
    page = editor.post(url, {"spelling": "hide"}, follow=True).text
    assert "<strong>see</strong>" in page
    assert 'type="file"' not in page
    assert actions(shapes) == ["showed the spelling"]


def test_another_studys_item_is_out_of_reach(shapes, written, as_):
    url = page_of(shapes, "kiki").replace("shapes", "written")
    assert as_("editor").post(url, {"file": wav()}).status_code == 404


def test_thousands_of_items_are_paged_and_stay_text(team, as_, django_assert_max_num_queries):
    words = ["<b>a", *(f"w{n:04}" for n in range(4999))]
    design = pd.DataFrame(
        {"question": [f"Q{n // 5}" for n in range(5000)], "word": words, "sound": words}
    )
    team(make_study("big", design.assign(modality="m", prompt="?"), state="draft"))
    editor = as_("editor")
    with django_assert_max_num_queries(20):
        page = editor.get(TAB("big")).text
    assert page.count('translate="no"') == 50
    assert "<b>a" not in page
    assert "w4998" in editor.get(TAB("big"), {"page": 100, "show": "nonsense"}).text
