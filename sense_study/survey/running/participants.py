"""Excluding, reinstating and erasing people."""

from django.db.models import Value
from django.db.models.functions import StrIndex
from django.utils import timezone

from predictor.jobs import erase_personal_files
from predictor.remnants import clear_remnants
from predictor.sense.errors import SenseError
from sense_study.survey.models import Participant, RecruiterId, SpentId
from sense_study.survey.recruitment import endings, recruiters
from sense_study.survey.running.enrolment import spent_digest
from sense_study.survey.running.places import changing

ERASED_FIELDS = [
    *("background", "flag_speeding", "flag_same_positions", "failed_checks", "excluded_reason"),
    *("answered", "duration_seconds", "last_seen_at", "finished_at", "sound_checks", "played"),
]


def exclude(participant: Participant, reason: str) -> None:
    """The answers stay, out of the analysis. The place goes to someone new."""
    if not reason.strip():
        raise SenseError("Give a reason for the exclusion.")
    _set_exclusion(participant, reason.strip())


def reinstate(participant: Participant) -> None:
    """A finisher gets their turn back, which may put the last who counts beyond the quota."""
    _set_exclusion(participant, "")


def withdraw(participant: Participant) -> None:
    """Erase the answers and the recruiter id. The record of consent and withdrawal stays."""
    with changing(participant.study_id, participant.pk) as person:
        if person.withdrawn_at:
            return
        study = person.study
        if recruiter_id := recruiters.id_of(person):
            endings.owe_what_is_due(person, endings.withdrawal_of(person))
            SpentId.objects.create(study=study, digest=spent_digest(study, recruiter_id))
            RecruiterId.objects.filter(participant=person).delete()
        person.trials.all().delete()
        _erase_reasons(person)
        for name in ERASED_FIELDS:
            setattr(person, name, Participant._meta.get_field(name).get_default())  # type: ignore[union-attr]
        person.withdrawn_at = timezone.now()
        if person.kind != Participant.Kind.PREVIEW:
            erase_personal_files(study.job_scope)
        clear_remnants()
    participant.refresh_from_db()


def _set_exclusion(participant: Participant, reason: str) -> None:
    with changing(participant.study_id, participant.pk) as person:
        if person.withdrawn_at:
            raise SenseError(f"{person} has withdrawn, so there are no answers to count or not.")
        person.excluded_reason = reason
    participant.refresh_from_db()


def _erase_reasons(person: Participant) -> None:
    """The audit log keeps who excluded or reinstated them and when, but not why."""
    events = person.study.audit_events.filter(action__in=["excluded", "reinstated"])
    events.alias(at_start=StrIndex("detail", Value(f"{person}: "))).filter(at_start=1).update(
        detail=f"{person} (the reason was erased with their answers)"
    )
