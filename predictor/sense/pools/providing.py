"""The pool for a design: a stored one, or one that is made now and kept."""

from dataclasses import replace
from functools import partial
from importlib.metadata import version

from predictor.sense.models.model import load_model
from predictor.sense.nonces.candidates import Sources
from predictor.sense.pools.building import build_pool
from predictor.sense.pools.pool import Pool, load_pool
from predictor.sense.pools.reusing import portable, words_for
from predictor.sense.pools.screening import BUDGET
from predictor.sense.pools.store import POOLS
from predictor.sense.pools.wanted import Wanted, wanted_pool
from predictor.sense.pools.workshop import Workshop
from predictor.sense.progress import Progress, silent
from predictor.sense.provenance import PoolRecord
from predictor.sense.words.languages import language_named

USUAL_PER_SEED = 5
"""A modality takes one word of a seed, so more would mostly cost time."""
USUAL_BUDGET = 12_000


def pool_in(language: str, model: str = "", progress: Progress = silent) -> Pool:
    """The pool that `design` uses for a language. The first call may take minutes to make it."""
    return pool_for(wanted_pool(language, model), "", progress)


def pool_for(wanted: Wanted, name: str, progress: Progress, shop: Workshop | None = None) -> Pool:
    """A new pool is called after `name` or, if later designs will share it, after its language."""
    if wanted.is_stored:
        return load_pool(wanted.pool)
    shop = shop or Workshop(load_model(wanted.model), progress)
    sources = Sources(candidates=wanted.candidates, language=wanted.language)
    if usual := not wanted.pool and not wanted.candidates:
        sources = replace(sources, per_seed=USUAL_PER_SEED)
    found = shop.candidates(partial(words_for, wanted.pool, sources, progress))
    budget = USUAL_BUDGET if usual else BUDGET
    pool = build_pool(found, shop.model, progress, budget=budget, workshop=shop)
    if usual:
        record = pool.provenance | PoolRecord(usual=version("sense-study"))
        pool = portable(replace(pool, provenance=record), progress)
        name = language_named(wanted.language).name
    return pool.save(POOLS.free_name(name))
