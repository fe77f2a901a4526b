"""Train a recipe on a set of norms, evaluate it on held-out words, and store it."""

from collections.abc import Sequence
from contextlib import nullcontext
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import numpy as np

from predictor.sense.embeddings.encoders import Encoder
from predictor.sense.embeddings.names import MULTILINGUAL
from predictor.sense.embeddings.static_vectors import StaticVectors
from predictor.sense.errors import SenseError
from predictor.sense.installed import require_torch
from predictor.sense.limits import check_seed
from predictor.sense.models.adapting import starting_model
from predictor.sense.models.card import MANY, UNTESTED, Table3Row, Training
from predictor.sense.models.figure import error_figure
from predictor.sense.models.fitting import fit_and_test, has_vectors
from predictor.sense.models.lesson import digests
from predictor.sense.models.model import Model, Source, save_model
from predictor.sense.models.recipes import RECIPES
from predictor.sense.models.split import TEST, part_of
from predictor.sense.models.store import DEFAULT_MODEL, FOR_OTHER_LANGUAGES, MODELS
from predictor.sense.norms import LANCASTER, Norms, load_norms
from predictor.sense.progress import LastStep, Progress, silent
from predictor.sense.words.languages import ENGLISH, language_named
from predictor.sense.words.recognising import likelier

_REAL_SHARE = 0.5
"""Of the norms' words, to tell their language. Short made-up words are real somewhere."""
_ONE_STUDY = 20_000
"""Norms of so few words may be a study's own export, so the model must know its words again."""


def train(
    recipe: str | None = None,
    norms: Norms | Path | str | None = None,
    name: str | None = None,
    *,
    language: str | None = None,
    encoder: str | None = None,
    vectors: Path | str | None = None,
    compare: Sequence[Path | str] | None = None,
    seed: int = 0,
    progress: Progress = silent,
    checkpoints: Path | None = None,
    last_step: LastStep = nullcontext,
) -> Model:
    """Train and store a model. Encoded words are cached, so an interrupted run resumes.

    The norms' `language` chooses the default recipe. Unless given, it is told from their words.
    A Hugging Face `encoder`, or a GloVe or word2vec file as `vectors`, replaces the recipe's own.
    Each file in `compare` adds a row to the paper's Table 3, on the words that all of them have.
    Finished networks wait in the folder `checkpoints`, for another attempt at the same call.
    """
    require_torch()
    if recipe and recipe not in RECIPES:
        raise SenseError(f"There is no recipe {recipe!r}. Choose from: {', '.join(RECIPES)}.")
    if encoder and vectors:
        raise SenseError("Give either an encoder or a file of vectors, not both.")
    check_seed(seed)
    if name:
        MODELS.check_name(name)
    stated = language_named(language) if language else None
    norms = norms if isinstance(norms, Norms) else load_norms(norms)
    words = list(norms.table.index)
    code = (stated or likelier(words, ENGLISH, _REAL_SHARE) or ENGLISH).code
    if (abroad := code != ENGLISH.code) and norms.provenance.get("sha256") == LANCASTER.sha256:
        raise SenseError(
            f"The Lancaster norms are English, and the model {FOR_OTHER_LANGUAGES} already carries "
            "them over to other languages. Give norms of your own to improve on it.",
            "norms",
        )
    recipe = recipe or (FOR_OTHER_LANGUAGES if abroad else DEFAULT_MODEL)
    plan = RECIPES[recipe]
    others = [StaticVectors.read(Path(path), progress) for path in compare or ()]
    source: Source = (
        StaticVectors.read(Path(vectors), progress)
        if vectors
        else Encoder.pin(encoder or (MULTILINGUAL if abroad else plan.encoder), plan.poolings)
    )
    base = starting_model(source, list(norms.table.columns)) if abroad else None

    embedded = source.embed(words, progress, keep=True)
    known = has_vectors(embedded)
    fit = partial(fit_and_test, plan, norms.table, seed=seed, progress=progress, accents=abroad)
    heads, results = fit(embedded, known, checkpoints=checkpoints, base=base)
    if len(words) <= _ONE_STUDY:
        heads[0].weights["taught_by"] = digests([w for w in words if part_of(w) != TEST])

    table3: list[Table3Row] = []
    if others:
        rows = [*((other.label, other.embed(words)) for other in others), (source.label, embedded)]
        common = np.all([has_vectors(array) for _, array in rows], axis=0)
        for label, array in rows:
            _, row = fit(array, common, purpose=f" for Table 3, on {label}")
            table3.append({"vectors": label, **row})

    if plan.crosses_languages and not abroad and not vectors:
        code = MANY
    card: Training = {
        "recipe": recipe,
        "language": code,
        "caveat": "" if code == ENGLISH.code else UNTESTED,
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "seed": seed,
        "dimensions": list(norms.table.columns),
        "norms": norms.provenance | {"notes": norms.notes, "missing": int((~known).sum())},
        **results,
        "table3": table3,
    }
    if base:
        card["began_as"] = base.name
    name = name or MODELS.free_name(recipe)
    return save_model(name, card, source, heads, {"errors": error_figure(card["test"])}, last_step)
