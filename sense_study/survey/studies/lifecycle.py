"""Opening, pausing, closing, copying and deleting a study. `user` is None on the command line."""

from typing import Any

from django.db import models, transaction
from django.utils import timezone

from predictor.jobs import erase_personal_files
from predictor.jobs.queue import remove
from predictor.models import Job, NgramRating, Option, Question, StimulusSet
from predictor.sense.errors import SenseError
from predictor.sense.progress import Progress, silent
from sense_study.survey.models import Participant, RecruiterId, SpentId, Study, Trial
from sense_study.survey.recruitment.recruiters import setup_problems
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.consent import add_consent, consent_problems, demo_fields, fields_of
from sense_study.survey.studies.creating import COPIED_SETTINGS, create_study

State = Study.State
Kind = Participant.Kind


def _move(study: Study, user: Any, state: State, action: str, detail: str = "") -> None:
    study.state = state
    study.save(update_fields=["state", "opened_at"])
    audit(study, user, action, detail)


@transaction.atomic
def open_study(study: Study, user: Any) -> None:
    """Open a draft, which freezes it, or take newcomers again after a pause or a closing."""
    study.lock()
    if study.state == State.OPEN:
        return
    if problems := consent_problems(study.consents.first()) + setup_problems(study):
        raise SenseError(f"The study cannot open yet. {' '.join(problems)}")
    action = "reopened" if study.opened_at else "opened"
    study.opened_at = study.opened_at or timezone.now()
    _move(study, user, State.OPEN, action, f"Consent version {study.consents.all()[0].number}")


@transaction.atomic
def _stop(study: Study, user: Any, state: State) -> None:
    study.lock()
    if study.state == state:
        return
    if study.state not in (State.OPEN, State.PAUSED):
        raise SenseError(f"The study is not open, so it cannot be {state}.")
    _move(study, user, state, state.value)


def pause_study(study: Study, user: Any) -> None:
    _stop(study, user, State.PAUSED)


def close_study(study: Study, user: Any) -> None:
    _stop(study, user, State.CLOSED)


@transaction.atomic
def open_demo(study: Study) -> None:
    """Mark a study as a demo, give it a consent form that says so, and open it."""
    study.is_demo = True
    study.save(update_fields=["is_demo"])
    add_consent(study, None, **demo_fields(study))
    open_study(study, None)


def _clone(row: models.Model, **changes: Any) -> Any:
    row.pk, row._state.adding = None, True
    for name, value in changes.items():
        setattr(row, name, value)
    return row


def _copy_stimuli(source: StimulusSet) -> StimulusSet:
    stimuli = StimulusSet.objects.create(provenance=source.provenance)
    questions = {row.pk: row for row in source.questions.all()}
    Question.objects.bulk_create(_clone(row, stimuli=stimuli) for row in questions.values())
    Option.objects.bulk_create(
        _clone(row, question=questions[row.question_id])
        for row in Option.objects.filter(question__stimuli=source)
    )
    NgramRating.objects.bulk_create(
        _clone(row, stimuli=stimuli) for row in source.ngram_ratings.all()
    )
    return stimuli


@transaction.atomic
def copy_study(study: Study, slug: str, user: Any) -> Study:
    """A draft with the same stimuli, settings and consent, but no people or recruiter URLs."""
    fields = {name: getattr(study, name) for name in COPIED_SETTINGS}
    if study.is_demo or study.title == study.slug:
        del fields["title"]
    copy = create_study(slug, _copy_stimuli(study.stimuli), user, **fields)
    if not study.is_demo and (consent := study.consents.first()):
        add_consent(copy, user, **fields_of(consent))
    audit(study, user, "copied")
    return copy


@transaction.atomic
def erase_recruiter_ids(study: Study, user: Any) -> None:
    """Cut the link between answers and people, once everyone has been paid or credited."""
    study.lock()
    if study.state != State.CLOSED:
        raise SenseError("Close the study first: the ids are what stops people taking part twice.")
    SpentId.objects.filter(study=study).delete()
    study.credits.all().delete()
    count, _ = RecruiterId.objects.filter(study=study).delete()
    audit(study, user, "erased recruiter ids", f"People: {count}")
    erase_personal_files(study.job_scope)


def check_deletable(study: Study) -> None:
    if study.state == State.OPEN:
        raise SenseError("An open study cannot be deleted. Close it first.")
    if study.participants.people().filter(withdrawn_at=None).exists():
        raise SenseError(
            "The study holds real or imported people's data, so it cannot be deleted. "
            "Answers are erased only when a participant withdraws or asks for it."
        )


def discard_people(study: Study, kind: Kind, progress: Progress = silent) -> int:
    """Delete people who are not real, a few at a time so that no live answer is kept waiting."""
    people = study.participants.filter(kind=kind)
    total, done = people.count(), 0
    while keys := list(people.values_list("pk", flat=True)[:200]):
        progress(f"Clearing {kind} people", done, total)
        with transaction.atomic():
            _delete_people(Participant.objects.filter(pk__in=keys))
        done += len(keys)
    return done


def _delete_people(people: models.QuerySet[Participant]) -> None:
    Trial.objects.filter(participant__in=people).delete()
    people.only("pk").delete()


def delete_study(study: Study, progress: Progress = silent) -> None:
    """Delete a study with its previews and simulations, unless a real answer would be lost."""
    check_deletable(study)
    discard_people(study, Kind.SIMULATED, progress)
    scope = study.job_scope
    with transaction.atomic():
        study.lock()
        check_deletable(study)
        _delete_people(study.participants.all())
        study.delete()
        study.stimuli.delete()
    for job in Job.objects.filter(scope=scope, parent=None):
        remove(job)
