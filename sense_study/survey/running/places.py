"""Who counts for a study's quota, and how many people each question has."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from sense_study.survey.models import Participant, Study, Tally, Trial
from sense_study.survey.running.balancing import (
    ACTIVE,
    IDLE,
    IDLE_AFTER,
    STANDINGS,
    USABLE,
    WEIGHTS,
    Balancer,
    Page,
)
from sense_study.survey.running.content import helping
from sense_study.survey.running.holds import hold_limit, hold_of, in_time, unanswered

if TYPE_CHECKING:
    import numpy as np

MOVED_AT_ONCE = 900


class Places:
    """A study's running counts. Change them only through `locked`."""

    def __init__(self, study: Study, afresh: bool = False) -> None:
        self.study = study
        self.stored = None if afresh else Tally.objects.filter(study=study).first()
        self.tally = self.stored or Tally(study=study, usable=_usable(study).count())
        self.counts = _unpacked(self.stored.counts) if self.stored else _counted(study)
        """People, by standing and by the question's place in the design."""

    def save(self) -> None:
        self.tally.counts = zlib.compress(self.counts.tobytes(), level=1)
        self.tally.save()

    def move(self, questions: dict[int, int], before: str, after: str) -> None:
        """Take people from one standing to another. An empty standing is not counted."""
        for standing, sign in (before, -1), (after, 1):
            if standing and questions:
                change = [sign * people for people in questions.values()]
                self.counts[STANDINGS.index(standing), list(questions)] += change

    def take(self, balancer: Balancer) -> list[Page]:
        """Deal a newcomer's pages, and count them as at work."""
        import numpy as np

        load = np.dot(WEIGHTS, self.counts)
        questions, pages = balancer.deal(load, helping(self.study), np.random.default_rng())
        self.move(dict.fromkeys(questions, 1), "", ACTIVE)
        return pages

    def release_lapsed(self) -> None:
        """Done as others arrive, so that time-outs need no worker."""
        silent = Q(last_seen_at__lte=timezone.now() - min(IDLE_AFTER, hold_limit(self.study)))
        for before, after, lapsed in ((ACTIVE, IDLE, silent), (IDLE, "", ~in_time(self.study))):
            if some := _free(self.study.participants.filter(lapsed, hold=before), MOVED_AT_ONCE):
                people = Participant.objects.filter(pk__in=some)
                self.move(_per_question(_trials(people)), before, after)
                people.update(hold=after)

    def settle_quota(self) -> None:
        """Those beyond the quota take whatever room it has, in their order of finishing.

        Imported people were never admitted under the quota, so they stay as their file had them.
        """
        quota = self.study.quota
        people = self.study.participants.filter(kind=Participant.Kind.REAL)
        waiting = people.beyond_quota().order_by("finished_at", "pk")
        while quota is None or self.tally.usable < quota:
            room = MOVED_AT_ONCE if quota is None else quota - self.tally.usable
            if not (some := _free(waiting, min(room, MOVED_AT_ONCE))):
                return
            self.count(some, True)
        # Someone who is reinstated gets their turn back from the last finisher who counts.
        while first := _free(waiting, 1):
            turn = people.filter(pk__in=first).values("finished_at")
            later = people.usable().filter(finished_at__gt=turn).order_by("-finished_at", "-pk")
            if not (last := _free(later, 1)):
                return
            if self.tally.usable == quota:  # Above it, the quota was lowered: that drops nobody.
                self.count(last, False)
            self.count(first, True)

    def count(self, keys: list[int], counted: bool) -> None:
        """Move finishers into the quota, or beyond it."""
        people = Participant.objects.filter(pk__in=keys)
        questions = _per_question(_trials(people).exclude(picks=None))
        self.move(questions, *(("", USABLE) if counted else (USABLE, "")))
        self.tally.usable += people.update(beyond_quota=not counted) * (1 if counted else -1)


@contextmanager
def locked(study_id: int) -> Iterator[Places]:
    """A transaction in which nobody else takes or gives up a place in this study."""
    with transaction.atomic():
        places = Places(_lock(study_id))
        yield places
        places.save()


@contextmanager
def changing(study_id: int, participant_id: int) -> Iterator[Participant]:
    """Gives a fresh copy of a person to change. Saves it and brings the counts up to date."""
    with transaction.atomic():
        people = Participant.objects.select_related("study").select_for_update(of=["self"])
        person = people.get(pk=participant_id)
        trials = person.trials.exclude(picks=None) if person.finished else person.trials.all()
        questions = _per_question(trials)
        before, had_finished = _standing(person), person.finished
        yield person
        person.hold = hold_of(person)
        person.beyond_quota &= not (person.excluded_reason or person.withdrawn_at)
        person.save()
        after = _standing(person)
        # The study is locked last, so that people who finish together wait only for this.
        with locked(study_id) as places:
            if places.stored:  # A first count already includes the change.
                places.move(questions, before, after)
                places.tally.usable += (after == USABLE) - (before == USABLE)
            joined = after == USABLE != before and person.kind == Participant.Kind.REAL
            quota = places.study.quota
            if too_many := joined and quota is not None and places.tally.usable > quota:
                places.count([person.pk], False)
            if too_many or had_finished:
                places.settle_quota()


def quota_changed(study: Study) -> None:
    """Call in the transaction that saves a new quota. Nobody who counts stops counting."""
    with locked(study.pk) as places:
        places.settle_quota()


def remove_unanswered(study: Study) -> int:
    """Delete the people who consented, gave no answer and have lost their place. Says how many."""
    removed = 0
    while True:
        with locked(study.pk) as places:
            if not (some := _free(unanswered(study), 200)):
                return removed
            people = Participant.objects.filter(pk__in=some)
            for hold in (ACTIVE, IDLE):
                places.move(_per_question(_trials(people.filter(hold=hold))), hold, "")
            _trials(people).delete()
            people.delete()
        removed += len(some)


def recount(study: Study) -> None:
    """Count again from the answers, as after an import."""
    with transaction.atomic():
        Places(_lock(study.pk), afresh=True).save()


def _lock(study_id: int) -> Study:
    return Study.objects.select_for_update(no_key=True).get(pk=study_id)


def _free(people: QuerySet[Participant], most: int) -> list[int]:
    """Locks some people. Anyone already locked is being changed, which settles their standing."""
    return list(people.select_for_update(skip_locked=True).values_list("pk", flat=True)[:most])


def _standing(person: Participant) -> str:
    if person.hold:
        return person.hold
    return USABLE if Participant.objects.filter(pk=person.pk).people().usable().exists() else ""


def _trials(people: QuerySet[Participant]) -> QuerySet[Trial]:
    return Trial.objects.filter(participant__in=people)


def _per_question(trials: QuerySet[Trial]) -> dict[int, int]:
    counts = dict(trials.values_list("question__position").annotate(Count("pk")))
    counts.pop(None, None)
    return counts


def _usable(study: Study) -> QuerySet[Participant]:
    return study.participants.people().usable()


def _unpacked(counts: bytes | memoryview) -> np.ndarray:
    import numpy as np

    return np.frombuffer(bytearray(zlib.decompress(counts)), "<i4").reshape(len(STANDINGS), -1)


def _counted(study: Study) -> np.ndarray:
    import numpy as np

    counts = np.zeros((len(STANDINGS), study.stimuli.questions.count()), "<i4")
    held = (_trials(study.participants.filter(hold=hold)) for hold in (ACTIVE, IDLE))
    answered = _trials(_usable(study)).exclude(picks=None)
    for row, trials in zip(counts, (answered, *held), strict=True):
        questions = _per_question(trials)
        row[list(questions)] = list(questions.values())
    return counts
