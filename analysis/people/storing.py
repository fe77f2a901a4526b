"""Adding many people at once: all or none of them, without making live participants wait."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.db import transaction
from filelock import FileLock

from analysis.bulk import insert_trials
from predictor.sense.files.home import folder
from predictor.sense.progress import Progress
from sense_study.survey.models import Participant, Study
from sense_study.survey.studies.lifecycle import discard_people

TRIALS_AT_ONCE = 3_000


class Answer(NamedTuple):
    """The fields of an answered `Trial`."""

    question: int
    order: str
    picks: int
    response_ms: int | None


Person = tuple[Participant, list[Answer]]


def one_at_a_time(study: Study) -> FileLock:
    """Held while people are added to a study."""
    return FileLock(folder("locks") / f"import-{study.pk}.lock")


def store_people(
    study: Study, people: Sequence[Person], on_admission: Callable[[], None], progress: Progress
) -> None:
    """Store unsaved participants, each with their answers in the order given.

    They are written in short transactions as `ARRIVING`, which nothing counts, and take their
    own kinds together in the last one, which also runs `on_admission`. Hold `one_at_a_time`.
    """
    step = max(1, TRIALS_AT_ONCE // max((len(answers) + 1 for _, answers in people), default=1))
    kinds = [participant.kind for participant, _ in people]
    live = Study.objects.filter(state=Study.State.OPEN).exists()
    discard_people(study, Participant.Kind.ARRIVING)  # what a killed import left
    try:
        for start in range(0, len(people), step):
            progress("Storing the answers", start, len(people))
            began = time.monotonic()
            _insert(study, people[start : start + step])
            if live and start + step < len(people):
                # SQLite keeps no queue: a waiting answer gets its turn only in a pause.
                time.sleep(time.monotonic() - began)
        with transaction.atomic():
            _admit([participant.pk for participant, _ in people], kinds)
            on_admission()
    except BaseException:
        discard_people(study, Participant.Kind.ARRIVING)
        raise


def _insert(study: Study, people: Sequence[Person]) -> None:
    for participant, _ in people:
        participant.study, participant.kind = study, Participant.Kind.ARRIVING
    with transaction.atomic():
        Participant.objects.bulk_create([participant for participant, _ in people])
        insert_trials(
            (participant.pk, position, question, order, picks, None, milliseconds)
            for participant, answers in people
            for position, (question, order, picks, milliseconds) in enumerate(answers)
        )


def _admit(keys: list[int], kinds: list[str]) -> None:
    for kind in set(kinds):
        own = [key for key, own_kind in zip(keys, kinds, strict=True) if own_kind == kind]
        for start in range(0, len(own), TRIALS_AT_ONCE):
            Participant.objects.filter(pk__in=own[start : start + TRIALS_AT_ONCE]).update(kind=kind)
