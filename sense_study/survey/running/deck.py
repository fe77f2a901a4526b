"""One dimension's questions, and which of them a newcomer should get."""

from collections.abc import Mapping

import numpy as np

from predictor.sense.questions import Asked

NEAR_TIE = 0.7  # Less than one person at work.


class Deck:
    """Questions are known by their place in the design, which is also their place in a load."""

    def __init__(self, questions: Mapping[int, Asked]) -> None:
        self.places = np.fromiter(questions, int)
        numbers: dict[tuple[str, str], int] = {}
        shown = ((asked.cue, word) for asked in questions.values() for word in asked.words)
        # These two have an element for each option of each question.
        self._item = np.array([numbers.setdefault(item, len(numbers)) for item in shown])
        self._sizes = np.array([len(asked.words) for asked in questions.values()])
        self._question = np.arange(len(questions)).repeat(self._sizes)
        self._starts = self._sizes.cumsum() - self._sizes
        self.shares_items = len(numbers) < len(self._item)
        if self.shares_items:
            ends = np.bincount(self._item).cumsum()[:-1]
            self._showing = np.split(self._question[self._item.argsort()], ends)

    def judgements(self, load: np.ndarray) -> np.ndarray:
        """Each item's load, from each question's."""
        return np.bincount(self._item, load[self.places][self._question])

    def least_loaded(self, load: np.ndarray, count: int, rng: np.random.Generator) -> list[int]:
        """The questions whose items have the fewest judgements, and that have the fewest too."""
        own = load[self.places]
        if not self.shares_items:
            # Near-ties fall at random, so that no two questions always go together.
            lightest = (own + NEAR_TIE * rng.random(len(own))).argsort()
            return self.places[lightest[:count]].tolist()
        # Ties go in the order of the design, whose rounds each show every item once.
        cost = np.add.reduceat(self.judgements(load)[self._item], self._starts) + own
        chosen = []
        for _ in range(min(count, len(cost))):
            chosen.append(question := cost.argmin())
            cost[question] = np.inf
            for item in self._item[self._starts[question] :][: self._sizes[question]]:
                cost[self._showing[item]] += 1
        return self.places[chosen].tolist()
