"""Opening, pausing, closing, copying and deleting a study."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.utils import timezone

from predictor.jobs import erase_personal_files, remove
from predictor.media.stored import media_problems
from predictor.models import Job
from predictor.remnants import clear_remnants
from predictor.sense.errors import SenseError
from predictor.sense.pools.store import POOLS
from predictor.sense.progress import LastStep
from predictor.stimuli import copy_stimuli
from sense_study.survey.models import Participant, RecruiterId, SpentId, Study
from sense_study.survey.recruitment.recruiters import setup_problems
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.backstage import hide, in_turns, moving_studies
from sense_study.survey.studies.consent import add_consent, consent_problems, demo_fields, fields_of
from sense_study.survey.studies.creating import COPIED_SETTINGS, check_new_slug, create_study
from sense_study.survey.studies.rewording import language_problems

State = Study.State
Kind = Participant.Kind

DEMO_QUOTA = 50


@transaction.atomic
def open_study(study: Study, actor: Actor) -> None:
    """Open a draft, which freezes it and fixes its plan, or take newcomers again."""
    study.lock()
    if study.state == State.OPEN:
        return
    problems = consent_problems(study.consents.first()) + setup_problems(study)
    problems += language_problems(study)
    if study.stimuli.questions.filter(prompt="").exists():
        problems.append("Give each question a prompt, in a copy if people have answered already.")
    if problems := problems + media_problems(study.stimuli):
        raise SenseError(f"The study cannot open yet. {' '.join(problems)}")
    action = "reopened" if study.opened_at else "opened"
    if not (study.is_demo or study.may_have_been_seen()):
        study.fixed_plan = study.present_plan()
    study.state, study.opened_at = State.OPEN, study.opened_at or timezone.now()
    study.save(update_fields=["state", "opened_at", "fixed_plan"])
    audit(study, actor, action, f"Consent version {study.consents.all()[0].number}")


@transaction.atomic
def stop_study(study: Study, actor: Actor, state: State) -> None:
    """Pause or close it."""
    study.lock()
    if study.state == state:
        return
    if study.state not in (State.OPEN, State.PAUSED):
        raise SenseError(f"The study is not open, so it cannot be {state}.")
    study.state = state
    study.save(update_fields=["state"])
    audit(study, actor, state.value)


MOVES: dict[str, Callable[[Study, Actor], None]] = {
    "open": open_study,
    "pause": partial(stop_study, state=State.PAUSED),
    "close": partial(stop_study, state=State.CLOSED),
}


@transaction.atomic
def open_demo(study: Study, actor: Actor) -> None:
    """Mark a study as a demo, give it a consent form that says so, and open it."""
    study.is_demo, study.quota = True, study.quota or DEMO_QUOTA
    study.save(update_fields=["is_demo", "quota"])
    add_consent(study, actor, **demo_fields(study))
    open_study(study, actor)


def copy_study(study: Study, slug: str, actor: Actor) -> Study:
    """A draft with the same stimuli, settings and consent, but no people or recruiter URLs."""
    fields = {name: getattr(study, name) for name in COPIED_SETTINGS}
    if study.is_demo or study.title == study.slug:
        del fields["title"]
    if study.is_demo:
        del fields["quota"]
    check_new_slug(slug)
    with moving_studies():
        stimuli = copy_stimuli(study.stimuli, in_turns)
        with transaction.atomic():
            copy = create_study(slug, stimuli, actor, prompts_in=(), **fields)
            if not study.is_demo and (consent := study.consents.first()):
                add_consent(copy, actor, **fields_of(consent))
            audit(study, actor, "copied")
    return copy


@transaction.atomic
def erase_recruiter_ids(study: Study, actor: Actor) -> None:
    """Cut the link between answers and people, once everyone has been paid or credited."""
    study.lock()
    if study.state != State.CLOSED:
        raise SenseError("Close the study first: the ids are what stops people taking part twice.")
    SpentId.objects.filter(study=study).delete()
    study.credits.all().delete()
    count, _ = RecruiterId.objects.filter(study=study).delete()
    clear_remnants()
    audit(study, actor, "erased recruiter ids", f"People: {count}")
    erase_personal_files(study.job_scope, "The study's recruiter ids were erased.")


def check_deletable(study: Study) -> None:
    if study.state == State.OPEN:
        raise SenseError("An open study cannot be deleted. Close it first.")
    people = study.participants.people().filter(withdrawn_at=None)
    # The demo's visitors were told that it is not research.
    if (people.exclude(kind=Kind.REAL) if study.is_demo else people).exists():
        raise SenseError(
            "The study holds real or imported people's data, so it cannot be deleted. "
            "Answers are erased only when a participant withdraws or asks for it."
        )
    if study.credits.exists():
        raise SenseError("SONA credit is still waiting. Grant or dismiss it under Participants.")


def delete_study(study: Study, last_step: LastStep = transaction.atomic) -> None:
    """Delete a study with its previews and simulations, unless a real answer would be lost."""
    with moving_studies(), last_step():
        study.lock()
        check_deletable(study)
        hide(study)
        remove(Job.objects.filter(scope=study.job_scope), "The study was deleted.")


def why_no_veto(study: Study) -> str | None:
    if study.may_have_been_seen():
        return "People may have seen these words, so they are fixed. To change one, copy the study."
    pool = study.stimuli.provenance.get("pool")
    if not pool:
        return "These words came from a file, so there is no pool to draw a replacement from."
    if POOLS.readable().get(pool["name"], {}).get("model_fingerprint") != pool["model_fingerprint"]:
        return "The pool of these words is gone or has changed, so none can be replaced."
    return None
