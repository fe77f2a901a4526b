"""Best-worst scaling: one option is the most, and another the least."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from predictor.sense.questions.task import CHECK_WORDS, Asked, Task
from predictor.sense.texts import Say, Text, gettext_noop, in_english

if TYPE_CHECKING:
    import numpy as np

    from predictor.sense.questions.scoring import Judged, Scores

_PLACES = 32  # more than a question's options
_ENDS = Text("best_worst.most", "Most"), Text("best_worst.least", "Least")
_CHECK = Text(
    "best_worst.check",
    "This is an attention check. Please choose {first} as “{best}” and {second} as “{worst}”.",
)
_CHECK_WORDS = tuple(CHECK_WORDS[at] for at in (0, 2, 1, 3, 4))
_ON_THE_PAGE = (
    Text("best_worst.rule", "Choose one on each side"),
    Text("best_worst.to_go_on", "Choose one on each side to go on."),
    Text("best_worst.both", "The same one cannot be both."),
    Text("best_worst.wrong", "Please choose one for “{best}” and another for “{worst}”."),
)


class BestWorst(Task):
    """The best has the mark 1 and the worst -1. The answer is stored as 32 · best + worst."""

    name = "best-worst"
    controls = {"best": 1, "worst": -1}
    column = "best_worst"
    column_meaning = "1 if they chose the item as best (most), -1 as worst (least), 0 if neither."
    usual_prompt = gettext_noop("Which of these relates most to {topic}, and which least?")
    score_name = "best-worst score"
    scoring = (
        "Best-worst scores are logits, centred on 0, from a choice model in which the best is "
        "drawn from the set and then the worst from the rest, fitted by maximum likelihood with a "
        "small ridge penalty. Their 95% intervals are from the likelihood’s curvature."
    )
    title = "Best-worst: pick the most and the least from a set"
    doing = gettext_noop("On each page you will choose which fits a question most and which least.")
    takes = ("set_size", "rounds", "labels")
    labelling = "Best-worst labels begin with the one that scores high: Biggest | Smallest."
    mark_name = "best-minus-worst rate"
    passing = 1
    texts = (*_ENDS, *_ON_THE_PAGE, _CHECK, *_CHECK_WORDS)

    def check_in(self, say: Say) -> Asked:
        words, (best, worst) = tuple(map(say, _CHECK_WORDS)), self.ends((), say)
        prompt = say(_CHECK, first=words[0], second=words[1], best=best, worst=worst)
        return Asked(self, prompt, 1, words)

    @property
    def score_range(self) -> tuple[float, float]:
        return -math.inf, math.inf

    def ends(self, labels: Sequence[str], say: Say = in_english) -> Sequence[str]:
        """What the page calls the best and the worst."""
        return labels or tuple(map(say, _ENDS))

    def page(self, labels: Sequence[str], say: Say = in_english) -> dict[str, Any]:
        return dict(zip(self.controls, self.ends(labels, say), strict=True))

    def flaw(self, options: int, picks: int, labels: Sequence[str]) -> str | None:
        if options < 3:
            return "needs at least 3 items for a best and a worst. For 2, use the choose task."
        if len(labels) not in (0, 2):
            return "needs two labels, for the best and the worst, or none."
        return None

    def demand(self, picks: str, options: str, labels: Sequence[str]) -> str:
        return f"mark the best and the worst of {options}" + (
            f", as “{labels[0]}” and “{labels[1]}”" if labels else ""
        )

    def fits(self, asked: Asked, marks: Sequence[int]) -> bool:
        return sorted(filter(None, marks)) == [-1, 1]

    def pack(self, marks: Iterable[Any]) -> Any:
        return sum(at * (_PLACES * (mark == 1) + (mark == -1)) for at, mark in enumerate(marks))

    def mark(self, stored: Any, option: Any) -> Any:
        return 1 * (stored // _PLACES == option) - 1 * (stored % _PLACES == option)

    def simulate(self, appeal: np.ndarray, picks: int, rng: np.random.Generator) -> np.ndarray:
        """The best after adding Gumbel noise, then the worst of the rest after fresh noise."""
        import numpy as np

        places = np.arange(appeal.shape[-1])
        best = places == (appeal + rng.gumbel(size=appeal.shape)).argmax(-1, keepdims=True)
        dislike = np.where(best, -np.inf, rng.gumbel(size=appeal.shape) - appeal)
        return 1 * best - (places == dislike.argmax(-1, keepdims=True))

    def hurry(self, asked: Asked) -> list[int]:
        return [1, -1, *[0] * (len(asked.words) - 2)]

    def scores(self, judged: Judged) -> Scores:
        from predictor.sense.questions.scoring import strengths

        return strengths(judged)


BEST_WORST = BestWorst()
