"""A draft study from a pool."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
from django.db import transaction

from predictor.models import Option
from predictor.sense.errors import SenseError
from predictor.sense.models.model import load_model
from predictor.sense.models.store import DEFAULT_MODEL
from predictor.sense.nonces.candidates import Sources, find_candidates
from predictor.sense.phonesthemes.search import PRESET
from predictor.sense.phonesthemes.stimuli import design_form_stimuli
from predictor.sense.pools.building import build_pool, candidates_of
from predictor.sense.pools.pool import Pool, load_pool
from predictor.sense.pools.store import POOLS
from predictor.sense.progress import LastStep, Progress
from predictor.sense.provenance import StimuliRecord
from predictor.sense.selection.constraints import MATCHING, PRESETS
from predictor.sense.selection.design import design_stimuli
from predictor.sense.selection.largest import largest_design
from predictor.sense.selection.settings import SHAPE, Settings
from predictor.sense.selection.size import PEOPLE
from predictor.stimuli import store_stimuli
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.creating import check_new_slug, create_study

_Chosen = tuple[pd.DataFrame, Pool, Settings, str, StimuliRecord]
"""A design, the pool, settings and preset that gave it, and what else was asked of it."""


def design_study(
    slug: str,
    actor: Actor,
    pool: Pool,
    settings: Settings,
    progress: Progress,
    excluded: Sequence[str] = (),
    people: int = PEOPLE,
    or_fewer: bool = False,
    asks: Mapping[str, str] | None = None,
    **fields: Any,
) -> Study:
    """With `or_fewer`, a matched study has as many of its questions as the pool can supply."""
    check_new_slug(slug)
    asked = StimuliRecord(planned={"people": people, "questions": settings.questions})
    if excluded:
        asked["excluded"] = list(excluded)
    if or_fewer and settings.preset != "paper":
        design, settings = largest_design(pool, settings, progress, excluded)
    else:
        design = design_stimuli(pool, settings, progress, excluded)
    design["prompt"] = design["modality"].map(asks or {}).astype(object).fillna(design["prompt"])
    return _draft(slug, actor, (design, pool, settings, settings.preset, asked), progress, **fields)


def words_of_studies(slugs: Sequence[str], actor: Actor) -> list[str]:
    """To the actor, a study that they cannot see does not exist."""
    studies = actor.studies().filter(slug__in=slugs)
    if missing := set(slugs) - set(studies.values_list("slug", flat=True)):
        raise SenseError(f"There is no study named {min(missing)!r} to leave out the words of.")
    options = Option.objects.filter(question__stimuli__study__in=studies)
    return sorted({word.lower() for word in options.values_list("word", flat=True)})


def design_form_study(
    slug: str,
    actor: Actor,
    hypotheses: Sequence[str],
    settings: Settings,
    model: str,
    progress: Progress,
    title: str = "",
    **fields: Any,
) -> Study:
    check_new_slug(slug)
    design, pool = design_form_stimuli(hypotheses, settings, model, progress)
    chosen = design, pool, settings, PRESET, StimuliRecord()
    return _draft(slug, actor, chosen, progress, title=title, **fields)


def _draft(
    slug: str,
    actor: Actor,
    chosen: _Chosen,
    progress: Progress,
    last_step: LastStep = transaction.atomic,
    **fields: Any,
) -> Study:
    """Rate the words' n-grams, and store both with a record of how they came about."""
    design, pool, settings, preset, asked = chosen
    ngram_ratings = pool.ngram_ratings(design["word"], progress)
    if own_pool := not pool.name:  # made for this study, whose vetoes will draw on it
        pool = pool.save(POOLS.free_name(slug))
    shape = {name: getattr(settings, name) for name in SHAPE}
    record: StimuliRecord = {
        "preset": preset,
        "seed": shape.pop("seed"),
        "settings": {"modalities": design["modality"].unique().tolist(), **shape},
        "constraints": (PRESETS | {PRESET: MATCHING})[preset],
        "pool": pool.provenance,
        "model": pool.provenance["model"],
        "vetoes": [],
        "software": {"scipy": version("scipy")},
    }
    record |= asked
    fields["questions_per_participant"] = settings.per_participant
    try:
        with last_step():
            return create_study(slug, store_stimuli(design, ngram_ratings, record), actor, **fields)
    except BaseException:
        if own_pool:
            shutil.rmtree(POOLS.folder(pool.name))
        raise


def pool_for(
    slug: str,
    check: Callable[[Sequence[str]], object],
    name: str,
    file: Path | None,
    rater: str | None,
    progress: Progress,
) -> Pool:
    """The stored pool or, for other words or another model, a new one named after the study."""
    stored = None if file else load_pool(name)
    if stored and rater in (None, stored.provenance["model"]):
        return stored
    model = load_model(rater or DEFAULT_MODEL)
    check(model.dimensions)  # a mistake in the settings should not cost a wait
    found = candidates_of(stored) if stored else find_candidates(Sources(candidates=file), progress)
    return build_pool(found, model, progress).save(POOLS.free_name(slug))
