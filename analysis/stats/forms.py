"""In a study of forms: are words with a form chosen more often than matched words without it?"""

import pandas as pd

from analysis.stats.significance import ALPHA
from analysis.stats.targets import target_rates
from analysis.stats.wording import counted, p_equals, percent
from predictor.sense.modalities import label
from predictor.sense.questions.design import FORMS, ROLES, aim_of

COLUMNS = [
    *("form", "modality", "targets", "distractors", "target_rate", "distractor_rate"),
    *("effect", "ci_low", "ci_high", "p", "p_holm", "rating_gap"),
]


def form_effects(rates: pd.DataFrame) -> pd.DataFrame:
    """Per form and modality, how much higher its words' selection rate is than the others'.

    `effect` and its 95% interval are those of `target_rates`, whose unit is the word: so they
    hold for other words with the form. `p_holm` is corrected over the rows. `rating_gap` is the
    difference that the model sees. It played no part in choosing the words.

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
    tests = target_rates(rates.assign(modality=groups.ngroup())).iloc[:-1]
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


def form_findings(effects: pd.DataFrame) -> list[str]:
    """A sentence for each form that has an interval."""
    tested, sentences = effects.dropna(subset="p"), []
    corrected = f" after correcting for {counted(len(tested), 'test')}" * (len(tested) > 1)
    for row in tested.to_dict("records"):
        way = "more" if row["effect"] > 0 else "less"
        verdict = "were chosen" if row["p_holm"] < ALPHA else "were not clearly chosen"
        effect, low, high = (_points(row[name]) for name in ("effect", "ci_low", "ci_high"))
        sentences.append(
            f"For {label(row['modality']).lower()}, words with {row['form']} {verdict} {way} "
            f"often than matched words without it: {percent(row['target_rate'])} against "
            f"{percent(row['distractor_rate'])}, a difference of {effect} points (95% interval "
            f"over words {low} to {high}; {p_equals(row['p_holm'])}{corrected})."
        )
    return sentences


def _points(share: float) -> str:
    return f"{100 * share:.1f}".replace("-", "−")
