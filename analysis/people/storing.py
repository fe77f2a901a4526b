"""Adding many people at once: all or none of them, without making live participants wait."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from django.db import transaction

from predictor.bulk import insert_rows
from predictor.sense.progress import Progress
from sense_study.survey.models import Participant, Study, Trial
from sense_study.survey.models.participant import Answer
from sense_study.survey.studies.backstage import in_turns

TRIALS_AT_ONCE = 3_000

Person = tuple[Participant, list[Answer]]


def store_people(
    study: Study, people: Iterable[Person], total: int, progress: Progress
) -> Callable[[], None]:
    """Store unsaved participants, each with their answers in the order given.

    They are `ARRIVING`, which nothing counts, until the function that this returns gives them their
    own kinds. Hold `moving_people`, and call that in the last step.
    """
    spans: list[tuple[str, int, int]] = []
    done = 0
    for kind, alike in groupby(people, lambda person: person[0].kind):
        keys: list[int] = []
        for some in in_turns(_batches(alike)):
            progress("Storing the answers", done + len(keys), total)
            keys += _insert(study, some)
        spans.append((kind, min(keys), max(keys)))
        done += len(keys)

    def admit() -> None:
        arriving = study.participants.filter(kind=Participant.Kind.ARRIVING)
        for kind, first, last in spans:
            arriving.filter(pk__range=(first, last)).update(kind=kind)

    return admit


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
    insert_rows(
        Trial,
        ["participant_id", "position", "question_id", "order", "picks", "response_ms"],
        [(who.pk, at, *answer) for who, answers in people for at, answer in enumerate(answers)],
    )
    return [participant.pk for participant, _ in people]
