"""A draft study from a pool. `owner` is None on the command line."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import asdict
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from django.db import transaction

from predictor.models import Job
from predictor.sense.errors import SenseError
from predictor.sense.pools.store import SHIPPED_POOL, pool_names, pool_record
from predictor.sense.progress import Progress, silent
from predictor.sense.selection.constraints import PRESETS
from predictor.sense.selection.settings import DEFAULTS, Settings
from predictor.stimuli import store_stimuli
from sense_study.survey.models import Study
from sense_study.survey.studies.creating import check_new_slug, create_study

if TYPE_CHECKING:
    import pandas as pd

    from predictor.sense.pools.pool import Pool


def design_study(
    slug: str,
    pool: Pool,
    settings: Settings = DEFAULTS,
    owner: Any = None,
    progress: Progress = silent,
    **fields: Any,
) -> Study:
    """Choose the words, rate their n-grams, and store both with a record of how they came about."""
    from predictor.sense.selection.design import design_stimuli

    check_new_slug(slug)
    settings = settings.within(pool.dimensions)
    design = design_stimuli(pool, settings, progress)
    ngram_ratings = pool.ngram_ratings(design["word"], progress)
    fields["questions_per_participant"] = settings.per_participant
    return save_study(slug, design, ngram_ratings, provenance_of(pool, settings), owner, **fields)


def provenance_of(pool: Pool, settings: Settings) -> dict[str, Any]:
    shape = asdict(settings) | {"modalities": list(settings.modalities)}
    return {
        "preset": shape.pop("preset"),
        "seed": shape.pop("seed"),
        "settings": shape,
        "constraints": PRESETS[settings.preset],
        "pool": pool.provenance | {"name": pool.name},
        "model": pool.provenance["model"],
        "vetoes": [],
        "software": {"scipy": version("scipy")},
    }


@transaction.atomic
def save_study(
    slug: str,
    design: pd.DataFrame,
    ngram_ratings: pd.DataFrame | None,
    provenance: dict[str, Any],
    owner: Any = None,
    **fields: Any,
) -> Study:
    return create_study(slug, store_stimuli(design, ngram_ratings, provenance), owner, **fields)


def usable_pools() -> dict[str, dict[str, Any]]:
    """Each pool's record. One that cannot be opened is left to the Pools page to explain."""
    records = {}
    for name in pool_names():
        with suppress(SenseError):
            records[name] = pool_record(name)
    return records


def lane_for(pool_name: str) -> str:
    """Only the shipped pool can rate n-grams without loading its model."""
    return Job.Lane.QUICK if pool_name == SHIPPED_POOL else Job.Lane.LONG
