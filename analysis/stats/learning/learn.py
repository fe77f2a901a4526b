"""From studies' answers to a stored model."""

import json
from collections.abc import Mapping
from contextlib import nullcontext
from datetime import UTC, datetime
from typing import NamedTuple

import pandas as pd

from analysis.stats.learning.judged import judged_words
from analysis.stats.learning.summary import curve_figure, learning_findings
from analysis.stats.responses import Responses
from predictor.sense.errors import SenseError
from predictor.sense.learning.agreement import ALL
from predictor.sense.learning.teaching import teach
from predictor.sense.limits import check_seed
from predictor.sense.modalities import label
from predictor.sense.models.card import (
    BEGAN_UNTESTED,
    MANY,
    Learning,
    Teacher,
    caveat,
    language_in,
    teachers_of,
)
from predictor.sense.models.model import Model, load_model, save_model
from predictor.sense.models.store import CURVE, check_pupil, model_for
from predictor.sense.progress import LastStep, Progress, silent
from predictor.sense.wording import counted
from predictor.sense.words.languages import language_named


class Learned(NamedTuple):
    model: Model
    agreement: pd.DataFrame
    """By dimension and for `all`: r with people before and after, on held-out words."""
    curve: pd.DataFrame
    """The same for `all`, by the number of `words` learned from."""
    findings: list[str]


def learn(
    name: str,
    studies: Responses | Mapping[str, Responses],
    base: Model | str | None = None,
    *,
    language: str | None = None,
    seed: int = 0,
    keys: Mapping[str, str] | None = None,
    progress: Progress = silent,
    last_step: LastStep = nullcontext,
) -> Learned:
    """Store a model that has learned, on top of `base`, from one study or from several by name.

    The words' `language` is the base model's, unless it is given. It chooses the default base.
    `keys` identify stored studies, whose teams alone may see what was learned.
    """
    studies = {"a study": studies} if isinstance(studies, Responses) else studies
    code = language and language_named(language).code
    base = base if isinstance(base, Model) else load_model(base or model_for(code or "en"))
    if (code := code or language_in(base.card)) == MANY:
        raise SenseError(
            f"The model {base.name} rates many languages. Which are these words in?", "language"
        )
    model_for(code, base.name)
    teachers = [
        Teacher(name=title, key=(keys or {}).get(title, ""), simulated=answers.simulated)
        for title, answers in studies.items()
    ]
    check_pupil(name, base.name, teachers)
    check_seed(seed)
    judged, notes = _pooled(studies, base)
    taught = teach(base, judged, seed, progress)
    simulated = teachers[0]["simulated"]
    findings = learning_findings(taught, base.name, simulated) + notes
    card: Learning = {
        "recipe": base.card["recipe"],
        "language": code,
        "caveat": caveat(base.card) and BEGAN_UNTESTED,
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "seed": seed,
        "dimensions": taught.dimensions,
        "norms": base.card["norms"],
        "learned": {
            "base": base.name,
            "studies": teachers_of(base.card) + teachers,
            "agreement": json.loads(taught.agreement.to_json(orient="records")),
            "curve": json.loads(taught.curve.to_json(orient="records")),
            "findings": findings,
        },
    }
    if "began_as" in base.card:
        card["began_as"] = base.card["began_as"]
    parts = [*base.heads, *base.lessons, taught.lesson]
    figures = {CURVE: curve_figure(taught.curve, simulated)}
    model = save_model(name, card, base.encoder, parts, figures, last_step)
    return Learned(model, taught.agreement, taught.curve, findings)


def _pooled(studies: Mapping[str, Responses], base: Model) -> tuple[pd.DataFrame, list[str]]:
    """One table, with each dimension under one name, and what was left out of it."""
    names = {label(name).lower(): name for name in base.dimensions}
    tables, notes, groups = [], [], 0
    for title, answers in studies.items():
        table = judged_words(answers) if len(answers) else pd.DataFrame()
        if table.empty:
            raise SenseError(
                f"There is nothing to learn from in {title}. It takes usable answers that tell "
                "written words apart, not pictures, names of files or choices under a cue."
            )
        # The base model's agreement with words that taught it would be no test.
        known = base.fitted_to(table["word"].tolist())
        if known.mean() > 0.5:
            raise SenseError(
                f"The model {base.name} has already learned from the words of {title}. Begin from "
                "a model that has not, and give it all of the studies together."
            )
        table = table[~known]
        if unused := answers.design["word"].nunique() - table["word"].nunique():
            notes.append(
                f"{counted(unused, 'item')} of {title} taught nothing, for being unjudged, "
                "no written word, or a word that had taught the base model."
            )
        for name in table["dimension"].unique():
            if names.setdefault(label(name).lower(), name) in (ALL, "word"):
                raise SenseError(f"A model cannot have a dimension named {name!r}.")
        dimension = table["dimension"].map(lambda name: names[label(name).lower()])
        tables.append(table.assign(dimension=dimension, group=table["group"] + groups))
        groups = tables[-1]["group"].max() + 1
    return pd.concat(tables, ignore_index=True), notes
