"""Who holds a place in a study, and how many people each question has."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from predictor.sense.grouping import grouped
from predictor.sense.modalities import label
from sense_study.survey.models import Participant, Study, Tally, Trial
from sense_study.survey.running.balancing import ACTIVE, IDLE, IDLE_AFTER, USABLE, hold_after

RELEASED_AT_ONCE = 900


class QuestionCount(NamedTuple):
    modality: str
    tag: str
    usable: int
    holding: int


class Balance(NamedTuple):
    usable: int
    holding: int
    questions: list[QuestionCount]

    @property
    def modalities(self) -> dict[str, list[QuestionCount]]:
        return grouped(self.questions, lambda question: label(question.modality))

    @property
    def spread(self) -> int:
        """The widest gap in usable completions between two questions of one modality."""
        groups = ([question.usable for question in group] for group in self.modalities.values())
        return max((max(group) - min(group) for group in groups), default=0)


class Places:
    """A study's running counts. Change them only through `locked`."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self.stored = Tally.objects.filter(study=study).first()
        self.tally = self.stored or _counted(study)
        self.counts = {
            standing: Counter({int(q): n for q, n in self.tally.counts.get(standing, {}).items()})
            for standing in (USABLE, ACTIVE, IDLE)
        }

    def move(self, questions: dict[int, int], before: str, after: str) -> None:
        """Take people from one standing to another. An empty standing is not counted."""
        if before:
            self.counts[before].subtract(questions)
        if after:
            self.counts[after].update(questions)

    def release_lapsed(self) -> None:
        """Done as others arrive, so that time-outs need no worker."""
        now, limit = timezone.now(), timedelta(minutes=self.study.hold_minutes)
        for before, after, silence in (
            (ACTIVE, IDLE, min(IDLE_AFTER, limit)),
            (IDLE, "", limit),
        ):
            lapsed = self.study.participants.filter(hold=before, last_seen_at__lte=now - silence)
            # A locked row is someone answering or withdrawing, which settles their standing.
            keys = lapsed.select_for_update(skip_locked=True).values_list("pk", flat=True)
            if some := list(keys[:RELEASED_AT_ONCE]):
                lapsed = Participant.objects.filter(pk__in=some)
                self.move(_per_question(_trials(lapsed)), before, after)
                lapsed.update(hold=after)


@contextmanager
def locked(study_id: int) -> Iterator[Places]:
    """A transaction in which nobody else takes or gives up a place in this study."""
    with transaction.atomic():
        places = Places(_lock(study_id))
        yield places
        places.tally.counts = places.counts
        places.tally.save()


@contextmanager
def changing(study_id: int, participant_id: int) -> Iterator[Participant]:
    """Gives a fresh copy of a person to change. Saves it and brings the counts up to date."""
    with transaction.atomic():
        people = Participant.objects.select_related("study").select_for_update(of=["self"])
        person = people.get(pk=participant_id)
        questions = {
            question: 1
            for question, picks in person.trials.values_list("question", "picks")
            if question and not (person.finished and picks is None)
        }
        before = _standing(person)
        yield person
        person.hold = _hold(person)
        person.save()
        after = _standing(person)
        # The study is locked last, so that people who finish together wait only for this.
        with locked(study_id) as places:
            if places.stored:  # A first count already includes the change.
                places.move(questions, before, after)
                places.tally.usable += (after == USABLE) - (before == USABLE)


def recount(study: Study) -> None:
    """Count again from the answers, as after an import."""
    with transaction.atomic():
        _counted(_lock(study.pk)).save()


def holders(study: Study) -> QuerySet[Participant]:
    """The unfinished people whose place is still theirs."""
    since = timezone.now() - timedelta(minutes=study.hold_minutes)
    return study.participants.filter(hold__in=[ACTIVE, IDLE], last_seen_at__gt=since)


def balance(study: Study) -> Balance:
    places, holding = Places(study), _per_question(_trials(holders(study)))
    questions = [
        QuestionCount(modality, tag, places.counts[USABLE][pk], holding.get(pk, 0))
        for pk, modality, tag in study.stimuli.questions.values_list("pk", "modality", "tag")
    ]
    return Balance(places.tally.usable, holders(study).count(), questions)


def _lock(study_id: int) -> Study:
    return Study.objects.select_for_update(no_key=True).get(pk=study_id)


def _standing(person: Participant) -> str:
    if person.hold:
        return person.hold
    return USABLE if Participant.objects.filter(pk=person.pk).people().usable().exists() else ""


def _hold(person: Participant) -> str:
    gone = person.finished or person.withdrawn_at or person.excluded_reason
    if gone or person.kind != Participant.Kind.REAL or person.last_seen_at is None:
        return ""
    limit = timedelta(minutes=person.study.hold_minutes)
    return hold_after(timezone.now() - person.last_seen_at, limit)


def _trials(people: QuerySet[Participant]) -> QuerySet[Trial]:
    return Trial.objects.filter(participant__in=people)


def _per_question(trials: QuerySet[Trial]) -> dict[int, int]:
    counts = dict(trials.values_list("question").annotate(Count("pk")))
    counts.pop(None, None)
    return counts


def _counted(study: Study) -> Tally:
    usable = study.participants.people().usable()
    counts = {USABLE: _per_question(_trials(usable).exclude(picks=None))}
    for hold in (ACTIVE, IDLE):
        counts[hold] = _per_question(_trials(study.participants.filter(hold=hold)))
    return Tally(study=study, usable=usable.count(), counts=counts)
