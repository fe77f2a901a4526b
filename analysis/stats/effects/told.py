"""The model in words, for a Methods section or a preregistration."""

from collections.abc import Sequence

import pandas as pd

from analysis.stats.effects.sample import batches_for, is_logistic
from analysis.stats.effects.terms import is_of_cue, models_for
from predictor.sense.questions.design import task_of, units_in
from predictor.sense.wording import listing

GPBOOST = "Sigrist, 2022"
SATTERTHWAITE = "Satterthwaite, 1946"
_PAST = "was", "were", "had"
_NAMES = {"rating": "the item’s predicted rating", "role": "its role (target or distractor)"}


def model_told(
    design: pd.DataFrame, predictors: Sequence[str] = (), tense: str = "past", people: int = 0
) -> str:
    """Empty if there is nothing to test. The `tense` is "past" or "will".

    >>> design = pd.DataFrame({"question": 1, "modality": "size", "word": [*"ab"], "role": ""})
    >>> model_told(design, ["length"], "will")[:85]
    'Choices will be analysed with a logistic mixed-effects model, fitted by maximum likel'
    """
    if not (models := models_for(design, predictors)):
        return ""
    task, several = task_of(design), design["modality"].nunique() > 1
    was, were, had = ("will be", "will be", "will have") if tense == "will" else _PAST
    logit = is_logistic(design)
    coded = "" if logit or not task.relative else f" (as each item’s {task.mark_name})"
    answers = ("Choices" if task.relative else "Ratings") + coded
    names = [_NAMES.get(name, name) for name in models[0]]
    fixed = f"The fixed effect {was}" if len(names) == 1 else f"The fixed effects {were}"
    second = f"; a second model {had} role (target or distractor) in its place" * (len(models) > 1)
    if models == [["role"]]:
        names = ["the item’s role (target or distractor)"]
    random = "random slopes" if task.relative else "uncorrelated random intercepts and slopes"
    rated = "rating" in models[0]
    scaled = ", and ratings scaled to unit SD" * rated
    batches = batches_for(people, units_in(design)[1]["modality"].value_counts().max())
    sentences = [
        f"{answers} {were} analysed with a {'logistic' if logit else 'linear'} mixed-effects model"
        f"{' for each dimension' * several}, fitted by maximum likelihood in GPBoost ({GPBOOST}).",
        f"{fixed} {listing(names)}{second}.",
        f"Each model {had} random intercepts for items, and {random} for participants.",
        f"Predictors {were} centred within each question{scaled}."
        if task.relative
        else f"Predicted ratings {were} scaled to unit SD." * rated,
        f"In a pair, the predictor {was} the difference between the two items, and where these met "
        f"no others, an answer {was} one observation." * (logit and _pairs(design)),
        f"A variable of the cue {was} tested as its interaction with the options, with the item "
        "intercepts varying by cue." * any(is_of_cue(design, name) for name in models[0]),
        f"To keep the fit tractable, participants {were} pooled into {batches} batches, each with "
        "its own random effects." * bool(batches),
        f"Standard errors {were} corrected for the degrees of freedom used by the fixed effects"
        f"{' and by the fixed number of picks in each question' * task.relative}, and tests {had} "
        f"degrees of freedom for items and participants combined ({SATTERTHWAITE}). As "
        "part of the items’ variance is known noise, these can exceed the number of items.",
        f"The p values of each predictor {were} adjusted over the dimensions (Holm, 1979)."
        * several,
    ]
    return " ".join(filter(None, sentences))


def _pairs(design: pd.DataFrame) -> bool:
    return bool((design["question"].value_counts() == 2).all())
