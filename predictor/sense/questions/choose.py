"""The paper's task: choose k of n."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

from predictor.sense.questions.task import Asked, Task

if TYPE_CHECKING:
    import numpy as np


class Choose(Task):
    """A chosen option's mark is 1, and bit i of a stored answer is option i's mark."""

    name = "choose"
    controls = {"choice": 1}
    passing = 0b111

    def __init__(self) -> None:
        # The instruction is in the question itself, which is the kind that Prolific accepts.
        prompt = "This is an attention check. Please choose the words apple, river and window."
        words = ("apple", "river", "window", "garden", "pencil", "carpet", "button")
        self.check = Asked(self, prompt, 3, words)

    def fits(self, asked: Asked, marks: Sequence[int]) -> bool:
        return sum(marks) == asked.picks

    def pack(self, marks: Iterable[Any]) -> Any:
        return sum(mark * (1 << option) for option, mark in enumerate(marks))

    def mark(self, stored: Any, option: int) -> Any:
        return stored >> option & 1

    def simulate(self, appeal: np.ndarray, picks: int, rng: np.random.Generator) -> np.ndarray:
        """The top `picks` after adding Gumbel noise (Plackett and Luce)."""
        felt = appeal + rng.gumbel(size=appeal.shape)
        return felt.argsort().argsort() >= appeal.shape[-1] - picks

    def hurry(self, asked: Asked) -> list[int]:
        return [int(place < asked.picks) for place in range(len(asked.words))]

    def scores(self, total: np.ndarray, shown: np.ndarray) -> tuple[np.ndarray, ...]:
        """The selection rate, and Wilson's interval."""
        rate, z = total / shown, NormalDist().inv_cdf(0.975)
        centre = (total + z**2 / 2) / (shown + z**2)
        margin = z * (shown * rate * (1 - rate) + z**2 / 4) ** 0.5 / (shown + z**2)
        return rate, (centre - margin).clip(0, 1), (centre + margin).clip(0, 1)


CHOOSE = Choose()
