"""What the server knows of someone's hearing: their sound check, and the sounds they fetched."""

from django.db.models import F
from django.utils import timezone

from predictor.media.presenting import SoundCheck, sound_check
from sense_study.survey.models import Participant
from sense_study.survey.running.answers import Position

RIGHT, WRONG = "+", "-"
IN_A_ROW, TRIES = 2, 3
"""One count in five can be guessed, so one right answer would prove little."""


def passed(checks: str) -> bool:
    return checks.endswith(RIGHT * IN_A_ROW)


def tries_left(checks: str) -> int:
    return TRIES - checks.count(WRONG)


def must_check(at: Position) -> bool:
    return not (at.answered or passed(at.sound_checks)) and at.content.has_sound


def waiting_check(at: Position) -> SoundCheck:
    return sound_check(f"{at.participant_id} {len(at.sound_checks)}")


def store_count(at: Position, beeps: int) -> None:
    """Of two requests that read the same check, only the first counts."""
    result = RIGHT if beeps == waiting_check(at).beeps else WRONG
    unchanged = {"pk": at.participant_id, "sound_checks": at.sound_checks, "withdrawn_at": None}
    Participant.objects.filter(**unchanged).update(
        sound_checks=at.sound_checks + result, last_seen_at=timezone.now()
    )


def store_fetch(at: Position, slot: int) -> None:
    """`slot` is the item's place on the waiting page."""
    if not has_fetched(at, slot):
        unchanged = {"pk": at.participant_id, "answered": at.answered, "withdrawn_at": None}
        Participant.objects.filter(**unchanged).update(played=F("played").bitor(1 << slot))


def has_fetched(at: Position, slot: int) -> bool:
    return bool(at.played >> slot & 1)
