"""Deals a matched set into questions, so that no question gives its targets away."""

import zlib

import numpy as np
import pandas as pd

from predictor.sense.modalities import prompt
from predictor.sense.questions.design import is_target
from predictor.sense.selection import constraints
from predictor.sense.selection.features import ending_matrix
from predictor.sense.selection.settings import Settings

SHUFFLES = 20
OVER_LIMIT = 10**6


def random_for(settings: Settings, name: str) -> np.random.Generator:
    return np.random.default_rng([settings.seed, zlib.crc32(name.encode())])


def deal(
    words: pd.DataFrame, settings: Settings, form: str, rng: np.random.Generator
) -> np.ndarray:
    """Each word's question, from 0: the best of a few shuffles, each improved by swaps."""
    t, d = settings.targets, settings.distractors
    target = is_target(words).to_numpy()
    endings = ending_matrix(words["word"].tolist(), form).toarray()
    features = np.vstack([words["word"].str.len(), endings[endings.sum(axis=1) > 1]]).T
    # Summed over a question, these are its gaps times t * d: whole numbers, alike on any machine.
    weighted = features * np.where(target, d, -t)[:, None]
    gaps = [constraints.QUESTION_LENGTH_GAP] + [
        constraints.ending_limit(constraints.QUESTION_ENDING_GAP, t, d)
    ] * (len(weighted.T) - 1)
    limits = (np.array(gaps) * t * d + constraints.ROUNDING).astype(int)

    def cost(sums: np.ndarray) -> np.ndarray:
        return OVER_LIMIT * np.maximum(abs(sums) - limits, 0).sum(axis=-1) + sums[..., 0] ** 2

    deals = []
    for _ in range(SHUFFLES):
        question = np.empty(len(words), int)
        for side in (target, ~target):
            question[side] = np.argsort(rng.random(side.sum())) % settings.questions
        sums = np.array([weighted[question == q].sum(axis=0) for q in range(settings.questions)])
        improved = True
        while improved:
            improved = False
            for i in range(len(words)):
                others = np.flatnonzero((target == target[i]) & (question != question[i]))
                change = weighted[others] - weighted[i]
                here, there = sums[question[i]], sums[question[others]]
                gain = cost(here) + cost(there) - cost(here + change) - cost(there - change)
                if gain.max(initial=0) > 0:
                    j = others[gain.argmax()]
                    sums[question[i]] += weighted[j] - weighted[i]
                    sums[question[j]] -= weighted[j] - weighted[i]
                    question[[i, j]] = question[[j, i]]
                    improved = True
        deals.append((cost(sums).sum(), question))
        if deals[-1][0] < OVER_LIMIT:
            break
    return min(deals, key=lambda each: each[0])[1]


def as_questions(
    words: pd.DataFrame, question: np.ndarray, modality: str, picks: int, first_tag: str
) -> pd.DataFrame:
    """Design rows, question by question, with the targets first."""
    order = np.lexsort((-words["rating"], ~is_target(words), question))
    heading = {
        "question": [f"{first_tag}.{number + 1}" for number in question[order]],
        "modality": modality,
        "prompt": prompt(modality, picks),
    }
    columns = list(dict.fromkeys([*heading, "word", "role", "rating", *words.columns]))
    return words.iloc[order].assign(**heading)[columns].reset_index(drop=True)
