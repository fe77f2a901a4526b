"""How often each word was chosen."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from analysis.stats.responses import Responses
from predictor.sense.questions.design import aim_of, task_of, units_in
from predictor.sense.questions.scoring import wilson


def selection_rates(responses: Responses) -> pd.DataFrame:
    """Each word's picks over the people who answered its question, in the design's order.

    rate = chosen / shown, so a question's rates sum to its number of picks. `ci_low` and
    `ci_high` are Wilson's 95% interval. A word that nobody has seen has no rate.

    >>> design = pd.DataFrame({"question": "Q1", "modality": "visual", "word": ["glim", "fod"],
    ...                        "role": ["target", "distractor"], "rating": [0.9, 0.2]})
    >>> trials = pd.DataFrame({"participant": [*"abcd"], "question": "Q1", "picks": [1, 1, 1, 2]})
    >>> selection_rates(Responses.from_trials(design, trials))[["word", "shown", "chosen", "rate"]]
       word  shown  chosen  rate
    0  glim      4       3  0.75
    1   fod      4       1  0.25
    """
    design = responses.design
    shown, chosen = responses.total(), responses.total(responses.mark)
    rate, low, high = wilson(chosen / np.where(shown > 0, shown, np.nan), shown)
    return design[["question", "modality", "word"]].assign(
        shown=shown,
        chosen=chosen,
        rate=rate,
        ci_low=low,
        ci_high=high,
        role=design["role"],
        rating=design["rating"].astype(float),
        **design.filter(aim_of(design).columns),
    )


def has_own_questions(design: pd.DataFrame) -> bool:
    """Whether options are compared and most stand in one question each, as in the paper's study."""
    return task_of(design).relative and len(design) < 2 * len(units_in(design)[1])


def like_the_paper(design: pd.DataFrame) -> bool:
    """Whether a word's rate within one question is its score."""
    return task_of(design).as_rate and has_own_questions(design)


def scored_words(responses: Responses, scores: pd.DataFrame) -> pd.DataFrame:
    """The points that the paper's r runs over, for any task: each word with its score as `rate`.

    A word that was dealt into many sets belongs to no question, so shuffles move it freely.
    """
    if like_the_paper(responses.design):
        return selection_rates(responses)
    units = units_in(responses.design)[1]
    question = units["question"] if has_own_questions(responses.design) else ""
    words = units[["modality", "word", "role", "rating"]]
    return words.assign(question=question, shown=scores["n"], rate=scores["score"])


def by_modality(rates: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Every modality, in the design's order, with those of its words that have a rate."""
    for modality, words in rates.groupby("modality", sort=False):
        yield str(modality), words[words["rate"].notna()]
