from datetime import timedelta

import pytest
from django.utils import timezone

from predictor.models import Job, NgramRating, Question, StimulusSet
from predictor.sense.errors import SenseError
from predictor.stimuli import design_table, ngram_table
from sense_study.survey.models import Participant, Study, Trial
from sense_study.survey.running import enrolment, participants
from sense_study.survey.studies import lifecycle
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.consent import add_consent, consent_problems, current_fields
from tests.sense_study.survey.helpers import SONA_URL, arrive, finisher, log

COMPLETE = {"text": "Hi", "protocol_number": "P", "researcher_contact": "r", "ethics_contact": "e"}


def test_a_study_opens_only_with_a_complete_and_current_consent_form(draft):
    today = timezone.localdate()
    with pytest.raises(SenseError, match="no consent form"):
        lifecycle.open_study(draft, COMMAND_LINE)
    for fields, problem in [
        (current_fields(draft), "placeholders"),
        (COMPLETE | {"ethics_contact": "[[board]]"}, "a placeholder"),
        (COMPLETE | {"approval_expires": today - timedelta(days=1)}, "expired"),
    ]:
        add_consent(draft, COMMAND_LINE, **fields)
        with pytest.raises(SenseError, match=problem):
            lifecycle.open_study(draft, COMMAND_LINE)
    assert Study.objects.get().state == "draft"
    add_consent(draft, COMMAND_LINE, **COMPLETE, approval_expires=today)
    lifecycle.open_study(draft, COMMAND_LINE)
    assert enrolment.refusal(Study.objects.get()) is None
    assert log(draft)[0] == ("command line", "opened", "Consent version 4")


def test_a_study_that_could_pay_nobody_does_not_open(new_study):
    with pytest.raises(SenseError, match="Prolific"):
        lifecycle.open_study(new_study(state="draft", recruiter="prolific"), COMMAND_LINE)


def test_the_buttons_open_pause_resume_and_close(new_study, as_):
    study, client = new_study(state="draft"), as_("editor")
    states = []
    for action in ("pause", "open", "open", "pause", "open", "close", "pause"):
        client.post("/admin/studies/trial/state/", {"action": action})
        states.append(Study.objects.get().state)
    assert states == ["draft", "open", "open", "paused", "open", "closed", "closed"]
    assert [event[1] for event in log(study)] == [
        *("closed", "reopened", "paused", "opened", "created")
    ]


def test_the_demo_opens_with_a_form_that_says_what_it_is(draft):
    lifecycle.open_demo(draft, COMMAND_LINE)
    lifecycle.open_demo(draft, COMMAND_LINE)
    demo = Study.objects.get()
    assert (demo.is_demo, demo.state, demo.consents.count()) == (True, "open", 1)
    assert demo.consents.get().text.startswith("# This is a demo")
    assert consent_problems(demo.consents.get()) == []


def test_a_copy_of_the_demo_needs_a_real_consent_form(draft):
    lifecycle.open_demo(draft, COMMAND_LINE)
    copy = lifecycle.copy_study(draft, "real", COMMAND_LINE)
    assert (copy.is_demo, copy.title, copy.consents.count()) == (False, "A study of words", 0)


def test_a_copy_has_its_own_stimuli_and_no_people_or_recruiter_urls(new_study, as_, users):
    links = {"completion_url": SONA_URL, "no_consent_url": "https://example.org/no"}
    links |= {"failed_checks_url": "https://example.org/fail", "completion_code": "ABC"}
    study = new_study(title="Senses", quota=9, recruiter="sona", exclude_speeders=True, **links)
    NgramRating.objects.create(stimuli=study.stimuli, ngram="ba", ratings={"visual": 0.5})
    finisher(study, "12")
    design = design_table(study.stimuli, details=True)

    as_("editor").post("/admin/studies/trial/copy/", {"slug": "again"})

    copy = Study.objects.get(slug="again")
    assert (copy.title, copy.state, copy.opened_at, copy.quota) == ("Senses", "draft", None, 9)
    assert (copy.recruiter, copy.exclude_speeders) == ("sona", True)
    assert [getattr(copy, name) for name in links] == [""] * 4
    assert copy.stimuli_id != study.stimuli_id
    assert design_table(copy.stimuli, details=True).equals(design)
    assert design_table(study.stimuli, details=True).equals(design)
    assert ngram_table(copy.stimuli).equals(ngram_table(study.stimuli))
    assert current_fields(copy) == current_fields(study)
    assert list(copy.memberships.values_list("user", "role")) == [(users["editor"].pk, 3)]
    assert not copy.participants.exists()


def test_a_copy_with_a_taken_name_leaves_nothing_behind(study, as_):
    response = as_("owner").post("/admin/studies/trial/copy/", {"slug": "TRIAL"})
    assert "is taken" in response.text
    assert StimulusSet.objects.count() == 1


@pytest.mark.parametrize("kind", ["real", "imported"])
def test_a_study_with_anyone_in_it_cannot_be_deleted(study, kind):
    arrive(study)
    study.participants.update(kind=kind)
    with pytest.raises(SenseError, match="Close it first"):
        lifecycle.delete_study(study)
    lifecycle.stop_study(study, COMMAND_LINE, Study.State.CLOSED)
    with pytest.raises(SenseError, match="real or imported"):
        lifecycle.delete_study(study)
    assert Trial.objects.count() == 4


def test_previews_simulations_and_withdrawals_go_with_the_study(study, as_, run_jobs):
    participants.withdraw(finisher(study, "abc"))
    enrolment.start_preview(study)
    Participant.objects.filter(pk=finisher(study).pk).update(kind="simulated")
    lifecycle.stop_study(study, COMMAND_LINE, Study.State.CLOSED)
    report = Job.objects.create(scope=study.job_scope, state="done")
    client = as_("owner")
    client.post("/admin/studies/trial/delete/", {"unticked": ""})
    run_jobs()
    assert Study.objects.exists()
    client.post("/admin/studies/trial/delete/", {"sure": "on"})
    run_jobs()
    assert not any(table.objects.exists() for table in (Study, Question, Participant, Trial))
    assert Job.objects.get(pk=report.pk).error == "The study was deleted."
