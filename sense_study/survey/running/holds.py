"""How long an unfinished person keeps their place."""

from __future__ import annotations

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from sense_study.survey.models import Participant, Study
from sense_study.survey.running.balancing import ACTIVE, IDLE, hold_after

UNANSWERED_HOLD = timedelta(minutes=2)
"""Long enough to read the instructions. Consenting costs nothing, so alone it must hold little."""


def holders(study: Study) -> QuerySet[Participant]:
    """The unfinished people whose place is still theirs."""
    return study.participants.filter(in_time(study), hold__in=[ACTIVE, IDLE])


def recently_seen(study: Study) -> QuerySet[Participant]:
    """Those who may still finish once the study has closed."""
    return study.participants.filter(last_seen_at__gt=timezone.now() - hold_limit(study))


def unanswered(study: Study) -> QuerySet[Participant]:
    """Those who dropped out before their first answer."""
    bare = {"answered": 0, "finished": False, "withdrawn_at": None, "excluded_reason": ""}
    return study.participants.filter(~in_time(study), kind=Participant.Kind.REAL, **bare)


def hold_of(person: Participant) -> str:
    gone = person.finished or person.withdrawn_at or person.excluded_reason
    if gone or person.kind != Participant.Kind.REAL or person.last_seen_at is None:
        return ""
    limit = hold_limit(person.study, answered=person.answered > 0)
    return hold_after(timezone.now() - person.last_seen_at, limit)


def hold_limit(study: Study, answered: bool = True) -> timedelta:
    limit = timedelta(minutes=study.hold_minutes)
    return limit if answered else min(limit, UNANSWERED_HOLD)


def in_time(study: Study) -> Q:
    now = timezone.now()
    begun = Q(answered__gt=0) | Q(last_seen_at__gt=now - hold_limit(study, answered=False))
    return begun & Q(last_seen_at__gt=now - hold_limit(study))
