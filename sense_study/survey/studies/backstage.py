"""People and studies that nothing counts or shows, because they are on their way in or out.

Many rows take many transactions, or live participants would wait. So they are written and deleted
here, and one short step brings them all on or takes them all off.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from django.db import transaction
from django.db.models import Q
from filelock import FileLock

from predictor.bulk import batches
from predictor.models import StimulusSet
from predictor.sense.files.home import folder
from predictor.stimuli import delete_stimuli, store_stimuli
from sense_study.survey.models import Participant, Study, Trial
from sense_study.survey.studies.access import HIDDEN, Actor, Role
from sense_study.survey.studies.creating import check_new_slug

Kind = Participant.Kind
Batch = TypeVar("Batch")
PEOPLE_AT_ONCE = 100


def in_turns(work: Iterable[Batch]) -> Iterator[Batch]:
    """SQLite keeps no queue, so after each batch a waiting answer gets as long as that took."""
    live = Study.objects.filter(state__in=[Study.State.OPEN, Study.State.PAUSED]).exists()
    for batch in work:
        began = time.monotonic()
        yield batch
        if live:
            time.sleep(time.monotonic() - began)


@contextmanager
def moving_people(study: Study) -> Iterator[None]:
    """Held while people come or go in bulk. Whoever is `ARRIVING` before or after is deleted."""
    with FileLock(folder("locks") / f"people-{study.pk}.lock"):
        _discard_arriving(study)
        try:
            yield
        finally:
            _discard_arriving(study)


def retire_simulation(study: Study) -> int:
    """Take the simulated people off, and say how many there were. Hold `moving_people`."""
    study.simulation = ""
    study.save(update_fields=["simulation"])
    return study.participants.filter(kind=Kind.SIMULATED).update(kind=Kind.ARRIVING)


def delete_people(keys: Iterable[int]) -> None:
    for some in in_turns(batches(list(keys), PEOPLE_AT_ONCE)):
        with transaction.atomic():
            Trial.objects.filter(participant__in=some).delete()
            Participant.objects.filter(pk__in=some).only("pk").delete()


def _discard_arriving(study: Study) -> None:
    delete_people(
        Participant.objects.filter(study=study.pk, kind=Kind.ARRIVING).values_list("pk", flat=True)
    )


@contextmanager
def moving_studies() -> Iterator[None]:
    """Held while a study is hidden, or stimuli have none. Any such at the end are deleted."""
    with FileLock(folder("locks") / "studies.lock"):
        try:
            yield
        finally:
            for study in list(Study.objects.filter(slug__startswith=HIDDEN)):
                with moving_people(study):
                    delete_people(study.participants.values_list("pk", flat=True))
                study.delete()
            for stimuli in StimulusSet.objects.filter(study=None):
                delete_stimuli(stimuli, in_turns)


store_in_turns = partial(store_stimuli, turns=in_turns)
"""For a design of any size. Hold `moving_studies`, but no transaction, until it has its study."""


def hide(study: Study) -> None:
    """Free its name, and leave nobody a way to it. Hold `moving_studies`."""
    study.slug, study.state = f"{HIDDEN}{study.pk}", Study.State.DRAFT
    study.save(update_fields=["slug", "state"])
    study.memberships.all().delete()


def reveal(study: Study, slug: str, actor: Actor) -> None:
    check_new_slug(slug)
    study.slug = slug
    study.save(update_fields=["slug"])
    if actor.user_id:
        study.memberships.create(user_id=actor.user_id, role=Role.OWNER)


def anything_left() -> bool:
    unseen = StimulusSet.objects.filter(Q(study=None) | Q(study__slug__startswith=HIDDEN))
    return unseen.exists() or Participant.objects.filter(kind=Kind.ARRIVING).exists()


def clear_leftovers() -> None:
    """Delete what killed work left. Work that is alive holds its lock, and is waited for."""
    with moving_studies():
        for study in list(Study.objects.filter(participants__kind=Kind.ARRIVING).distinct()):
            with moving_people(study):
                pass
