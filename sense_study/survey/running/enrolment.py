"""Letting someone into a study."""

from django.db import transaction
from django.utils import timezone

from sense_study.survey.models import (
    ConsentVersion,
    Participant,
    RecruiterId,
    SpentId,
    Study,
    Trial,
)
from sense_study.survey.models.participant import new_token
from sense_study.survey.models.recruitment import keyed_hash
from sense_study.survey.recruitment import recruiters
from sense_study.survey.running import balancing, content, holds, places


class Refused(Exception):
    """Its argument is one of the reasons that `refusal` gives, or "withdrawn"."""


def refusal(study: Study, recruiter_id: str = "") -> str | None:
    """Why a newcomer cannot join now: draft, paused, closed, expired, full or held."""
    if study.state != Study.State.OPEN:
        return str(study.state)
    consent = study.consents.first()
    if consent is None:
        return "draft"
    if consent.expired:
        return "expired"
    if study.quota is None:
        return None
    left = study.quota - places.Places(study).tally.usable
    # The demo is open to any stranger, so there each consent uses up a place for good.
    if left <= 0 or (study.is_demo and study.participants.people().count() >= study.quota):
        return "full"
    # A recruiter keeps its own count, and replaces a leaver long before their place here is free.
    if recruiter_id or study.recruiter != Study.Recruiter.LINK:
        return None
    return "held" if holds.holders(study).count() >= left else None


def token_for(study: Study, ticket: str, recruiter_id: str) -> str:
    """A consent page carries a random ticket, so that sending it twice names one person."""
    if len(ticket) < len(new_token()):
        return new_token()
    return keyed_hash("token", study, f"{ticket}:{recruiter_id}")[:32]


def spent_digest(study: Study, recruiter_id: str) -> str:
    return keyed_hash("spent id", study, recruiter_id)


def returning(study: Study, recruiter_id: str) -> Participant | None:
    """The person who came with this id before."""
    if not recruiter_id:
        return None
    if SpentId.objects.filter(pk=spent_digest(study, recruiter_id)).exists():
        raise Refused("withdrawn")
    known = Participant.objects.filter(recruiter_id__study=study, recruiter_id__value=recruiter_id)
    return known.first()


def enrol(study: Study, consent: ConsentVersion, token: str, recruiter_id: str = "") -> Participant:
    """Record the consent and hold a place. Someone who is already in gets their own record."""
    balancer = content.content_of(study).balancer  # A first reading is slow, so not under the lock.
    with places.locked(study.pk) as held:
        study = held.study
        known = Participant.objects.filter(token=token).first() or returning(study, recruiter_id)
        if known:
            return known
        held.release_lapsed()
        if not (reason := refusal(study, recruiter_id)):
            person = Participant(study=study, consent=consent, token=token, hold=balancing.ACTIVE)
            person.resume_token = new_token() if recruiter_id else None
            _begin(person, held.take(balancer))
            if recruiter_id:
                odd = recruiters.looks_odd(study, recruiter_id)
                RecruiterId.objects.create(
                    study=study, participant=person, value=recruiter_id, odd=odd
                )
            return person
    raise Refused(reason)


@transaction.atomic
def start_preview(study: Study) -> Participant:
    """The same pages, with no place taken and nobody credited."""
    person = Participant(study=study, consent=study.consents.first(), kind=Participant.Kind.PREVIEW)
    _begin(person, next(content.dealt_in_turn(study, content.content_of(study))))
    return person


def _begin(person: Participant, pages: list[balancing.Page]) -> None:
    person.consented_at = person.last_seen_at = timezone.now()
    person.save()
    Trial.objects.bulk_create(
        Trial(
            participant=person,
            position=position,
            question_id=page.question,
            order=",".join(map(str, page.order)),
        )
        for position, page in enumerate(pages)
    )
