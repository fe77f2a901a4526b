import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from harness.media import shapes_design, shapes_files
from predictor.models import Job
from predictor.stimuli import design_table, ngram_table
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Role
from tests.analysis.formats.files import DESIGN, picks
from tests.helpers import run
from tests.predictor.sense.files.saving import SAVES
from tests.previews import corrected

RESPONSES = [["ResponseId", "Finished", "Status", "Q1", "Q2"], ["R_1", "1", "0", "1,2", ""]]


@pytest.fixture
def submit(client, run_jobs):
    """Post a form, let its job run, and give the page that the researcher ends on."""

    def post(url, **fields):
        job = client.post(url, fields).url
        run_jobs()
        return client.get(job, follow=True)

    return post


@pytest.fixture
def go_on(submit):
    """Press the preview's main button, after any corrections."""

    def press(page, *args, **corrections):
        url, data = corrected(page, *args, **corrections)
        return submit(url, **data)

    return press


def upload(rows, how="utf-8"):
    return SimpleUploadedFile("mine.csv", SAVES[how](rows))


def path_of(page):
    return page.request["PATH_INFO"]


@pytest.mark.django_db(transaction=True)
def test_a_study_is_shown_before_it_is_imported_and_its_uploads_are_not_kept(
    client, user, submit, go_on
):
    responses = upload([*RESPONSES, ["R_2", "1", "1", "1,2", ""]], "xlsx")
    page = submit(
        reverse("data:import_study"), slug="new", design=upload(DESIGN), responses=responses
    )
    assert "<dt>Left out</dt><dd>1 preview</dd>" in page.text
    assert not Study.objects.exists()
    uploads = Job.objects.get().uploads
    assert "New people: 1, of whom 1 finished" in go_on(page).text
    answered_study = Study.objects.get(memberships__user=user, memberships__role=Role.OWNER)
    assert picks(answered_study) == {"R_1": [("Q1", "", 3)]}
    assert not uploads.exists()
    for back in (client.get, client.post):
        assert "New people: 1" in back(path_of(page), follow=True).text
    assert Job.objects.count() == 1


def test_ngram_ratings_can_be_added_later(client, user, study, submit, go_on):
    study.memberships.create(user=user, role=Role.EDITOR)
    study.stimuli.ngram_ratings.all().delete()
    url = reverse("data:import_responses", args=["trial"])
    assert "Choose a file" in client.post(url).text
    ngram = design_table(study.stimuli)["word"][0][:2]
    page = submit(url, ngram_ratings=upload([["ngram", "visual"], [ngram, "0.25"]]))
    assert ">Import</button>" in page.text
    go_on(page)
    assert ngram_table(study.stimuli).to_dict() == {"visual": {ngram: 0.25}}


def test_a_fault_is_shown_with_its_row_and_column(user, answered_study, submit):
    answered_study.memberships.create(user=user, role=Role.EDITOR)
    rows = [*RESPONSES, ["R_2", "1", "0", "1,9", ""]]
    page = submit(reverse("data:import_responses", args=["trial"]), responses=upload(rows))
    assert "mine.csv, row 3, column D (Q1)" in page.text


def test_only_the_uploader_can_confirm_and_only_while_an_editor(
    client, admin_user, user, answered_study, submit
):
    answered_study.memberships.create(user=user, role=Role.EDITOR)
    page = submit(reverse("data:import_responses", args=["trial"]), responses=upload(RESPONSES))
    answered_study.memberships.update(role=Role.VIEWER)
    assert "needs the editor role" in client.post(path_of(page)).text
    client.force_login(admin_user)
    assert client.post(path_of(page)).status_code == 404
    assert "R_1" not in picks(answered_study)


def test_an_export_leads_back_to_its_study(user, answered_study, submit):
    answered_study.memberships.create(user=user, role=Role.EDITOR)
    url = reverse("data:export", args=["trial"])
    assert f'href="{url}">Back to the study' in submit(url, format="design").text


def test_an_editor_exports_but_only_an_owner_gets_recruiter_ids(
    client, user, answered_study, submit
):
    url = reverse("data:export", args=["trial"])
    answered_study.memberships.create(user=user, role=Role.VIEWER)
    assert client.post(url, {"format": "long"}).status_code == 403
    answered_study.memberships.update(role=Role.EDITOR)
    refused = client.post(url, {"format": "long", "options": "recruiter_ids"})
    assert list(refused.context["form"].errors) == ["options"]
    assert "It holds 3 people; the analysis includes 1." in submit(url, format="long").text

    answered_study.memberships.update(role=Role.OWNER)
    submit(url, format="long", options="recruiter_ids")
    job = Job.objects.first()
    download = client.get(reverse("jobs:download", args=[job.pk, "trial-long.csv"]))
    assert b"7654320" in b"".join(download.streaming_content)
    assert job.personal
    assert list(
        answered_study.audit_events.filter(action="exported").values_list("actor", "detail")
    ) == [
        ("researcher", "long, recruiter ids"),
        ("researcher", "long"),
    ]


def test_the_command_adds_ngram_ratings_later_too(study, tmp_path):
    study.stimuli.ngram_ratings.all().delete()
    ngram = design_table(study.stimuli)["word"][0][:2]
    (path := tmp_path / "ngrams.csv").write_text(f"ngram,visual\n{ngram},0.25\n")
    run("import_study", "trial", "--ngram-ratings", path)
    assert ngram_table(study.stimuli).to_dict() == {"visual": {ngram: 0.25}}


TRIALS = [["Who", "Sound", "Score", "scale"], ["a", "dam", "2", "x"], ["b", "dam", "-1", "y"]]


@pytest.mark.django_db(transaction=True)
def test_she_says_which_column_of_her_trials_is_which(user, submit, go_on):
    page = submit(reverse("data:import_study"), slug="new", trials=upload(TRIALS))
    assert "Cannot tell which column of mine.csv is the participant or the response" in page.text
    assert "2 · -1" in page.text and ">Import</button>" not in page.text
    assert page.context["forms"]["trials"]["role1"].initial == "item"
    assert "dam" not in str(Job.objects.values("result", "params").get())
    page = go_on(page, "trials", Who="participant", Score=("response", "-3 to 3"))
    assert "different values of scale" in page.text
    page = go_on(page, "trials", fields={"more-pooled": "on"})
    assert "<dd>scale -3 to 3</dd>" in page.text and "<dd>overall</dd>" in page.text

    page = go_on(page, "trials", scale="dimension")  # Import, after a change, shows its result
    assert "<dd>x, y</dd>" in page.text and not Study.objects.exists()
    assert "New people: 2" in go_on(page).text
    assert picks(Study.objects.get()) == {"a": [("Q1.1", "", 5)], "b": [("Q2.1", "", 2)]}
    assert not [job for job in Job.objects.all() if job.uploads.exists()]


def test_she_answers_for_a_design_and_its_responses_without_a_second_upload(user, submit, go_on):
    design = [["Frage", "Sinn", *DESIGN[0][2:]], *DESIGN[1:]]
    responses = [*RESPONSES[:1], ["R_1", "1", "Tuotu", "1,2", ""], ["R_2", "1", "Koe", "1,2", ""]]
    files = {"design": upload(design), "responses": upload(responses)}
    page = submit(reverse("data:import_study"), slug="new", **files)
    assert "It lacks: question, modality" in page.text
    page = go_on(page, "design", Frage="question", Sinn="modality")
    assert "whether &#x27;Tuotu&#x27; marks a participant" in page.text
    page = go_on(page, "responses", fields={"more-real_status": "Tuotu"})
    assert "Read 1 of 2 responses" in page.text and "1 with the status Koe" in page.text
    go_on(page)
    assert picks(Study.objects.get()) == {"R_1": [("Q1", "", 3)]}


def test_a_design_comes_with_its_sounds_and_pictures(own_home, user, submit, go_on):
    design = shapes_design().astype(str)
    files = [SimpleUploadedFile(*file) for file in list(shapes_files().items())[1:]]
    rows = upload([list(design), *design.to_numpy().tolist()])
    page = submit(reverse("data:import_study"), slug="new", design=rows, media=files)
    assert "<dd>3 of 4</dd>" in page.text and "take part: bouba.wav" in page.text
    go_on(page)
    assert Study.objects.get().stimuli.media.count() == 3


def test_a_new_study_is_in_the_language_that_she_gives(user, submit, go_on):
    url = reverse("data:import_study")
    page = submit(url, slug="new", design=upload(DESIGN), language="Spanish")
    assert "<dt>Language</dt><dd>Spanish</dd>" in page.text
    go_on(page)
    assert Study.objects.get(language="es").title == "Un estudio sobre palabras"
