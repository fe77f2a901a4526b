"""Power, as the share of simulated studies in which the report's test finds the effect."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from analysis.stats.correlation import pearson, shuffled_p
from analysis.stats.power.plan import Plan
from analysis.stats.significance import ALPHA, holm, shuffles_within
from analysis.stats.simulation import Effect
from predictor.sense.errors import SenseError
from predictor.sense.progress import Progress, silent

SIMULATIONS = 2000
# Enough to resolve Holm's smallest threshold. The report's 9,999 would change nothing but time.
_PERMUTATIONS = 3999


class Studies:
    """Many draws of one modality's words, each of which can be put to any number of people.

    The cost does not grow with the people: each possible answer's probability under the
    response model is worked out once, and the answers are then counted in one multinomial draw.
    """

    def __init__(
        self, effect: Effect, plan: Plan, questions: int, count: int, rng: np.random.Generator
    ) -> None:
        options = plan.targets + plan.distractors
        # A design puts targets far above distractors, so its ratings are close to two values.
        self.rating = np.tile(np.arange(options) < plan.targets, questions).astype(float)
        self.question = np.repeat(np.arange(questions), options)
        appeal = effect.appeal(
            (self.rating - self.rating.mean()) / self.rating.std(),
            rng.standard_normal((count, len(self.rating))),
        )
        self._answers, self._chances = answer_chances(
            appeal.reshape(count, questions, options), plan.targets
        )
        self._rng = rng

    def rates(self, trials: int) -> np.ndarray:
        """Selection rates, studies by words, with the trials spread evenly over the questions.

        A question that nobody answers is left out.
        """
        count, questions, _ = self._chances.shape
        shown = np.bincount(np.arange(trials % questions), minlength=questions)
        shown = (shown + trials // questions)[:trials]
        chosen = self._rng.multinomial(shown, self._chances[:, : len(shown)]) @ self._answers
        return (chosen / shown[:, None]).reshape(count, -1)


def answer_chances(appeal: np.ndarray, picks: int) -> tuple[np.ndarray, np.ndarray]:
    """Every way to pick from the last axis, as rows of 0 and 1, and how often people give it.

    Taking the top few after Gumbel noise is the same as drawing without replacement, with
    weights exp(appeal).

    >>> answer_chances(np.log([1, 3]), 1)[1].round(2).tolist()
    [0.25, 0.75]
    """
    weights = np.exp(np.moveaxis(appeal, -1, 0))
    options = range(len(weights))
    chance: dict[tuple[int, ...], Any] = {(): np.ones(appeal.shape[:-1])}
    for size in range(1, picks + 1):
        per_weight = {
            taken: so_far / sum(weights[i] for i in options if i not in taken)
            for taken, so_far in chance.items()
        }
        chance = {
            taken: sum(per_weight[taken[:at] + taken[at + 1 :]] * weights[i]
                       for at, i in enumerate(taken))
            for taken in combinations(options, size)
        }  # fmt: skip
    answers = np.array([np.isin(options, taken) for taken in chance], dtype=float)
    return answers, np.stack(list(chance.values()), axis=-1)


def power_table(
    effect: Effect | float,
    plan: Plan | None = None,
    seed: int = 0,
    simulations: int = SIMULATIONS,
    progress: Progress = silent,
) -> pd.DataFrame:
    """The chance of finding the effect in one modality, per `questions` and `participants`.

    `power` is for the within-question permutation test at .05. `power_holm` is for the report's
    claim, which corrects that test over the modalities, here all with the same effect. `r` is
    the correlation that such a study sees on average.

    >>> plan = Plan(participants=(281,), questions=(4, 12))
    >>> power_table(0.37, plan)[["questions", "participants", "power"]].round(1)
       questions  participants  power
    0          4           281    0.5
    1         12           281    0.9
    """
    effect = effect if isinstance(effect, Effect) else Effect(effect)
    plan = plan or Plan()
    if seed < 0:
        raise SenseError("The seed must be 0 or more.")
    count = -(-simulations // plan.modalities) * plan.modalities
    sizes, samples = sorted(set(plan.questions)), sorted(set(plan.participants))
    rows = []
    for at, questions in enumerate(sizes):
        rng = np.random.default_rng([seed, questions])
        studies = Studies(effect, plan, questions, count, rng)
        shuffles = shuffles_within(studies.question, _PERMUTATIONS, rng)
        for done, participants in enumerate(samples):
            steps = sum(sizes[:at]) * len(samples) + done * questions
            progress("Simulating studies", steps, sum(sizes) * len(samples))
            rates = studies.rates(participants * min(plan.per_participant, questions))
            rating = studies.rating[: rates.shape[1]]
            p = shuffled_p(rates, rating, shuffles[:, : len(rating)])
            corrected = holm(p.reshape(-1, plan.modalities))
            r = np.nan_to_num(pearson(rates, rating)).mean()
            rows.append(
                (questions, participants, (p < ALPHA).mean(), (corrected < ALPHA).mean(), r)
            )
    return pd.DataFrame(rows, columns=["questions", "participants", "power", "power_holm", "r"])
