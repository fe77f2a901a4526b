"""The effect that an earlier study points to."""

import numpy as np
import pandas as pd

from analysis.stats.correlation import pearson
from analysis.stats.power.plan import Plan
from analysis.stats.power.simulation import Effect, Studies
from analysis.stats.rates import by_modality
from predictor.sense.errors import SenseError
from predictor.sense.questions.design import aim_of, picks_in

_ROUNDS = 10
_WORDS_SIMULATED = 200_000


def effect_from(rates: pd.DataFrame, source: str = "an earlier study") -> Effect:
    """The effect at which simulated studies of this size show what these selection rates show.

    Two things are matched, each as a mean over the modalities: the correlation of rate with
    rating, and how much the rates vary. So the noise of a small pilot is not taken for
    differences between words, nor its weakened correlation for the true one.
    In a study of forms, the effect is the forms' and the ratings play no part.
    """
    rates = rates.assign(rating=aim_of(rates).cause(rates))
    seen = [
        (pearson(words["rate"], words["rating"]), words["rate"].var(ddof=0))
        for _, words in by_modality(rates)
        if len(words) >= 3
    ]
    seen = [pair for pair in seen if not np.isnan(pair[0])]
    if not seen:
        raise SenseError(f"There are too few answers in {source} to estimate an effect.")
    r, variance = np.mean(seen, axis=0)

    answered = rates[rates["shown"] > 0]
    targets, options = round(picks_in(answered).median()), answered.groupby("question").size()
    plan = Plan(targets=targets, distractors=round(options.median()) - targets)
    questions = round(answered.groupby("modality")["question"].nunique().median())
    shown = round(1 / (1 / answered["shown"]).mean())
    chance = targets / (targets + plan.distractors)
    noise = chance * (1 - chance) / shown
    if variance <= noise * (1 + 1e-9):
        raise SenseError(
            f"The words of {source} differ no more than chance would make them with so few "
            "answers, so it gives no effect. Type one in."
        )

    effect = Effect(float(r), source=f"estimated from {source}")
    count = max(_WORDS_SIMULATED // (questions * (targets + plan.distractors)), 100)
    for _ in range(_ROUNDS):
        studies = Studies(effect, plan, questions, count, np.random.default_rng(0))
        simulated = studies.rates(shown * questions)
        spread = (variance - noise) / max(simulated.var(axis=1).mean() - noise, 1e-6)
        missed = r - np.nanmean(pearson(simulated, studies.rating))
        step = missed / np.sqrt(1 - noise / variance)
        effect = Effect(
            float(np.clip(effect.r + step, -1, 1)),
            float(np.clip(effect.word_sd * np.sqrt(spread), 0.01, 5)),
            effect.source,
        )
    return effect
