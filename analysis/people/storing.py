"""Adding many people at once: all or none of them, without making live participants wait."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from django.db import connection, transaction
from filelock import FileLock

from predictor.sense.files.home import folder
from predictor.sense.progress import Progress
from sense_study.survey.models import Participant, Study
from sense_study.survey.models.participant import Answer
from sense_study.survey.studies.lifecycle import discard_people

TRIALS_AT_ONCE = 3_000

Person = tuple[Participant, list[Answer]]


def one_at_a_time(study: Study) -> FileLock:
    """Held while people are added to a study, or cleared from it."""
    return FileLock(folder("locks") / f"people-{study.pk}.lock")


def store_people(
    study: Study,
    people: Iterable[Person],
    total: int,
    on_admission: Callable[[], None],
    progress: Progress,
) -> None:
    """Store unsaved participants, each with their answers in the order given.

    They are written in short transactions as `ARRIVING`, which nothing counts, and take their
    own kinds together in the last one, which also runs `on_admission`. Hold `one_at_a_time`.
    """
    live = Study.objects.filter(state=Study.State.OPEN).exists()
    discard_people(study, Participant.Kind.ARRIVING)  # what a killed run left
    arrived: list[tuple[str, list[int]]] = []
    done, pause = 0, 0.0
    try:
        for kind, alike in groupby(people, lambda person: person[0].kind):
            for some in _batches(alike):
                progress("Storing the answers", done, total)
                time.sleep(pause)  # SQLite keeps no queue: a waiting answer needs a pause
                began = time.monotonic()
                arrived.append((kind, _insert(study, some)))
                done, pause = done + len(some), live * (time.monotonic() - began)
        with transaction.atomic():
            for kind, keys in arrived:
                Participant.objects.filter(pk__in=keys).update(kind=kind)
            on_admission()
    except BaseException:
        discard_people(study, Participant.Kind.ARRIVING)
        raise


def _batches(people: Iterable[Person]) -> Iterator[list[Person]]:
    some, rows = [], 0
    for person in people:
        some.append(person)
        if (rows := rows + 1 + len(person[1])) >= TRIALS_AT_ONCE:
            yield some
            some, rows = [], 0
    yield some


@transaction.atomic
def _insert(study: Study, people: list[Person]) -> list[int]:
    for participant, _ in people:
        participant.study, participant.kind = study, Participant.Kind.ARRIVING
    Participant.objects.bulk_create([participant for participant, _ in people])
    with connection.cursor() as cursor:  # for trials, `bulk_create` is many times slower
        cursor.executemany(
            'INSERT INTO survey_trial (participant_id, position, question_id, "order", picks, '
            "response_ms) VALUES (%s, %s, %s, %s, %s, %s)",
            [(who.pk, at, *answer) for who, answers in people for at, answer in enumerate(answers)],
        )
    return [participant.pk for participant, _ in people]
