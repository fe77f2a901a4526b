"""A plain model of how people choose, for rehearsals, calibration and power.

Each word has an appeal on a modality, the same for everyone, of which the model's rating explains
a part. A person adds noise of their own to each word on the page and takes the top few.
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from analysis.stats.defaults import EFFECT
from analysis.stats.responses import Responses
from predictor.sense.errors import SenseError
from predictor.sense.questions.design import aim_of, picks_in, task_of
from predictor.sense.selection.size import WORD_SD


def word_appeal(
    ratings: ArrayLike, effect: float, word_sd: float, rng: np.random.Generator
) -> np.ndarray:
    """appeal = word_sd · (effect · z + √(1 - effect²) · noise), for one modality's words.

    z is the rating, standardised along the last axis. So `effect` is the true correlation of
    appeal with rating, and at 0 the words still differ, but for reasons the model does not know.

    >>> word_appeal([0.2, 0.8], 1, 0.5, np.random.default_rng(0)).round(2).tolist()
    [-0.5, 0.5]
    """
    if not -1 <= effect <= 1:
        raise SenseError("The effect is a correlation: give a number from -1 to 1.")
    ratings = np.asarray(ratings, dtype=float)
    spread = np.maximum(ratings.std(axis=-1, keepdims=True), 1e-9)
    z = (ratings - ratings.mean(axis=-1, keepdims=True)) / spread
    return word_sd * (effect * z + np.sqrt(1 - effect**2) * rng.standard_normal(z.shape))


def design_appeal(
    design: pd.DataFrame, effect: float, word_sd: float, rng: np.random.Generator
) -> np.ndarray:
    """`word_appeal` for each row of a design. In a study of a form, the effect is the form's."""
    by_modality = aim_of(design).cause(design).groupby(design["modality"], sort=False)
    return by_modality.transform(word_appeal, effect, word_sd, rng).to_numpy()


def simulate_responses(
    design: pd.DataFrame,
    participants: int,
    questions_per_participant: int = 2,
    effect: float = EFFECT,
    word_sd: float = WORD_SD,
    seed: int = 0,
) -> Responses:
    """Simulated people, who take each modality's questions in turn.

    >>> design = pd.DataFrame({"question": "Q1", "modality": "visual", "word": [*"abc"],
    ...                        "role": ["target", "distractor", "distractor"], "rating": 0.5})
    >>> simulate_responses(design, 10).mark.sum().item()
    10
    """
    design, rng = design.reset_index(drop=True), np.random.default_rng(seed)
    appeal = design_appeal(design, effect, word_sd, rng)
    task, picks, trials = task_of(design), picks_in(design), []
    for _, words in design.groupby("modality", sort=False):
        questions = words.groupby("question", sort=False).indices
        for turn, (tag, places) in enumerate(questions.items()):
            waited = (turn - np.arange(participants) * questions_per_participant) % len(questions)
            who = np.flatnonzero(waited < questions_per_participant)
            pages = np.tile(appeal[words.index[places]], (len(who), 1))
            stored = task.pack(task.simulate(pages, picks[tag], rng).T)
            trials.append(pd.DataFrame({"participant": who, "question": tag, "picks": stored}))
    return Responses.from_trials(
        design, pd.concat(trials).sort_values("participant", kind="stable")
    )
