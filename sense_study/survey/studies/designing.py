"""A draft study from a pool."""

import shutil
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

import pandas as pd
from django.db import transaction

from predictor.models import Option
from predictor.sense.errors import SenseError
from predictor.sense.phonesthemes.search import PRESET
from predictor.sense.phonesthemes.stimuli import design_form_stimuli
from predictor.sense.pools.pool import Pool
from predictor.sense.pools.store import POOLS
from predictor.sense.progress import LastStep, Progress
from predictor.sense.provenance import StimuliRecord, language_code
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
    words_language: str = "",
    title: str = "",
    **fields: Any,
) -> Study:
    check_new_slug(slug)
    design, pool = design_form_stimuli(hypotheses, settings, model, progress, words_language)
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
        "language": language_code(pool.provenance),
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
