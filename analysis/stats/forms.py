"""In a study of forms: are words with a form chosen more often than matched words without it?"""

from dataclasses import replace

import pandas as pd

from analysis.stats.effects import effects
from analysis.stats.responses import Responses
from analysis.stats.targets import target_rates
from predictor.sense.questions.design import FORMS, ROLES, aim_of

COLUMNS = [
    *("form", "modality", "targets", "distractors", "target_rate", "distractor_rate"),
    *("effect", "ci_low", "ci_high", "p", "p_holm", "rating_gap"),
]


def form_effects(rates: pd.DataFrame, responses: Responses | None = None) -> pd.DataFrame:
    """Per form and modality, how much higher its words' selection rate is than the others'.

    `effect` and its 95% interval are those of `target_rates`, so they hold for other words with
    the form and, given the `responses`, for other people. `p_holm` is corrected over the rows.
    `rating_gap` is the difference that the model sees. It played no part in choosing the words.

    >>> rates = pd.DataFrame({"question": "Q1", "modality": "visual", "form": "gl-", "rating": .5,
    ...                       "role": ["target", "target", "distractor", "distractor"],
    ...                       "rate": [.8, .6, .4, .2]})
    >>> form_effects(rates)[["form", "target_rate", "distractor_rate", "effect"]].round(2)
      form  target_rate  distractor_rate  effect
    0  gl-          0.7              0.3     0.4
    """
    if aim_of(rates) is not FORMS:
        return pd.DataFrame(columns=COLUMNS)
    groups = rates.groupby(["form", "modality"], sort=False)
    tests = target_rates(rates.assign(modality=groups.ngroup()), responses).iloc[:-1]
    rows = []
    for ((form, modality), words), test in zip(groups, tests.to_dict("records"), strict=True):
        targets, others = (words[words["role"] == role] for role in ROLES)
        rows.append(
            (
                *(form, modality, targets["rate"].count(), others["rate"].count()),
                *(targets["rate"].mean(), others["rate"].mean(), test["difference"]),
                *(test["difference_low"], test["difference_high"], test["p"], test["p_holm"]),
                targets["rating"].mean() - others["rating"].mean(),
            )
        )
    return pd.DataFrame(rows, columns=COLUMNS)


def form_tests(responses: Responses) -> pd.DataFrame:
    """The mixed model's effect of the role, among the words that test each `form`.

    It has the columns of `effects`, and `p_holm` is corrected over all its rows.
    """
    design = responses.design
    code, sets = pd.MultiIndex.from_frame(design[["modality", "form"]]).factorize()
    apart = replace(responses, design=design.assign(modality=code.astype(str)))
    table = effects(apart, ["role"])
    at = table["dimension"].astype(int)
    table.insert(1, "form", sets.get_level_values(1)[at])
    return table.assign(dimension=sets.get_level_values(0)[at])
