"""Deleting a model or a pool, unless something still needs it."""

from collections.abc import Iterator
from typing import Any

from django.dispatch import Signal
from django.utils.module_loading import autodiscover_modules

from predictor.jobs.queue import EVERYTHING
from predictor.models import Job
from predictor.sense.errors import SenseError
from predictor.sense.files.store import Store
from predictor.sense.models.store import MODELS, delete_model, vectors_freed_by
from predictor.sense.pools.store import POOLS
from predictor.work.models import train_model
from predictor.work.pools import check_word, make_pool, write_pool

who_needs = Signal()
"""Sent with a `store` and a `name`. A receiver in an app's `needs` module lists what needs it."""


def needed_by(store: Store[Any], name: str) -> list[str]:
    autodiscover_modules("needs")
    answers = who_needs.send(None, store=store, name=name)
    needs = [need for _, answer in answers for need in answer or ()]
    if store is MODELS:
        needs += [f"the pool {n}" for n, pool in POOLS.readable().items() if pool["model"] == name]
    return needs + [f"the job “{job.title}”" for job in _jobs_that_need(store, name)]


def _jobs_that_need(store: Store[Any], name: str) -> Iterator[Job]:
    about_a_pool = [work.name for work in (make_pool, check_word, write_pool)]
    for job in Job.objects.filter(state__in=Job.ACTIVE, parent=None):
        params = job.params
        named = [params.get(store.kind), *params.get(f"{store.kind}s", [])]
        if store is POOLS and job.work in about_a_pool:
            named.append(params["name"])
        # Until it ends, nothing records which vectors a training is reading.
        may_share = store is MODELS and job.work == train_model.name and vectors_freed_by(name)
        if name in named or may_share or job.scope == EVERYTHING:
            yield job


def delete_stored(store: Store[Any], name: str) -> None:
    store.check_deletable(name)
    if needs := needed_by(store, name):
        raise SenseError(f"The {store.kind} {name} is still needed by {', '.join(needs)}.")
    if store is MODELS:
        delete_model(name)
    else:
        store.delete(name)
