import io
import zipfile

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from analysis.people.rehearsing import simulate
from predictor.models import Job
from sense_study.survey.studies.access import COMMAND_LINE, Role
from tests.analysis.helpers import add_person

TAB = "/admin/studies/trial/results/"
REHEARSAL = f"{TAB}rehearsal/"
SIMULATION = {"participants": 12, "effect": 0.5, "careless": 0, "seed": 0}


@pytest.fixture
def member(study):
    def sign_in(role):
        user = User.objects.create(username=role.label, is_staff=True)
        study.memberships.create(user=user, role=role)
        client = Client()
        client.force_login(user)
        return client

    return sign_in


def test_every_member_sees_the_latest_report_and_when_it_is_out_of_date(study, member, run_jobs):
    editor, viewer = member(Role.EDITOR), member(Role.VIEWER)
    person = add_person(study)
    assert "1 person is ready to analyse" in viewer.get(TAB).text
    assert viewer.get(f"{TAB}files/report.html").status_code == 404

    started = editor.post(TAB, {"min_words": 2})
    assert started.url == Job.objects.get().get_absolute_url()
    assert "A new report is being built" in viewer.get(TAB).text
    run_jobs()
    assert Job.objects.get().result["url"] == TAB
    shown = viewer.get(TAB).text
    assert "The analysis covers 1 person." in shown and "is up to date" in shown
    assert "at least 2 of a modality" in shown

    archive = zipfile.ZipFile(io.BytesIO(viewer.get(f"{TAB}files/results.zip").getvalue()))
    assert {"report.html", "correlations.csv", "figures/words_visual.pdf"} < {*archive.namelist()}
    assert viewer.get(f"{TAB}files/report.html").getvalue() == archive.read("report.html")
    assert viewer.get(f"{TAB}files/.lock").status_code == 404

    simulate(study, COMMAND_LINE, 3, effect=0)
    assert "out of date" not in viewer.get(TAB).text
    study.participants.filter(pk=person.pk).update(excluded_reason="A friend")
    assert "out of date" in viewer.get(TAB).text


def test_a_rehearsal_stays_apart_and_can_be_cleared(study, member, run_jobs):
    editor, viewer = member(Role.EDITOR), member(Role.VIEWER)
    assert viewer.post(f"{REHEARSAL}simulate/", SIMULATION).status_code == 403
    assert viewer.post(f"{REHEARSAL}clear/").status_code == 403
    refused = editor.post(f"{REHEARSAL}simulate/", SIMULATION | {"effect": 3})
    assert "less than or equal to 1" in refused.text and not Job.objects.exists()

    editor.post(f"{REHEARSAL}simulate/", SIMULATION)
    run_jobs()
    shown = viewer.get(REHEARSAL).text
    assert "Simulated data." in shown and "The analysis covers 12 people." in shown
    assert "The analysis covers" not in viewer.get(TAB).text
    table = viewer.get(f"{REHEARSAL}files/correlations.csv")
    assert table.filename == "trial-SIMULATED-correlations.csv"
    table.getvalue()

    editor.post(f"{REHEARSAL}clear/")
    run_jobs()
    assert not study.participants.exists()
    assert "This study has no simulated people" in viewer.get(REHEARSAL).text


def test_old_reports_go_and_more_people_cost_no_more_queries(study, member, run_jobs):
    viewer = member(Role.VIEWER)
    for _ in range(3):
        viewer.post(TAB, {"min_words": 3})
        run_jobs()
    assert [job.state for job in Job.objects.all()] == ["done", "removed", "removed"]

    def queries():
        with CaptureQueriesContext(connection) as captured:
            viewer.get(TAB)
        return len(captured)

    before = queries()
    for _ in range(10):
        add_person(study)
    assert queries() == before


def test_the_rehearsals_forms_recall_their_settings(study, member, run_jobs):
    editor = member(Role.EDITOR)
    for url, typed in [(f"{REHEARSAL}simulate/", SIMULATION), (REHEARSAL, {"min_words": 7})]:
        started = editor.post(url, typed)
        run_jobs()
        page = editor.get(started.url, follow=True)
        form = page.context["simulation_form"]
        assert {name: form[name].value() for name in SIMULATION} == SIMULATION
    editor.post(f"{REHEARSAL}simulate/", SIMULATION)
    run_jobs()
    assert editor.get(REHEARSAL).context["form"]["min_words"].value() == 7


def test_predictors_are_ticked_and_the_word_file_is_offered(study, member, run_jobs):
    viewer = member(Role.VIEWER)
    for picks in (0b111, 0b1011, 0b1101):
        add_person(study, picks)
    choices = viewer.get(TAB).context["form"].fields["predictors"].choices
    assert [name for name, _ in choices] == ["rating", "role", "length"]
    assert "valid choice" in viewer.post(TAB, {"min_words": 3, "predictors": "other"}).text

    viewer.post(TAB, {"min_words": 3, "predictors": ["role", "length"]})
    run_jobs()

    effects = viewer.get(f"{TAB}files/effects.csv").getvalue().decode()
    assert [row.split(",")[1] for row in effects.splitlines()[1:]] == ["role", "length"]
    page = viewer.get(TAB)
    assert page.context["form"]["predictors"].value() == ["role", "length"]
    assert 'value="old20"' in page.text and "files/manuscript.docx" in page.text
    assert viewer.get(f"{TAB}files/manuscript.docx").getvalue().startswith(b"PK")
