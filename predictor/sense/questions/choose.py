"""The paper's task: choose k of n."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from predictor.sense.questions.task import CHECK_WORDS, Asked, Task
from predictor.sense.texts import Counted, Say, Text, gettext_noop

if TYPE_CHECKING:
    import numpy as np

    from predictor.sense.questions.scoring import Judged, Scores

_CHECK = Text(
    "choose.check",
    "This is an attention check. Please choose the words {first}, {second} and {third}.",
)
_ON_THE_PAGE = (
    Text("choose.one", "Choose one"),
    Text("choose.one_to_go_on", "Choose one to go on."),
    Text("choose.one_wrong", "Please choose one."),
    Text("choose.several", "Choose exactly {picks}"),
    Text("choose.several_wrong", "Please choose exactly {picks}. You chose {chosen}."),
    Text("choose.chosen", "{chosen} of {picks} chosen"),
    Counted(
        "choose.more",
        "{chosen} of {picks} chosen. Choose {count} more.",
        "{chosen} of {picks} chosen. Choose {count} more.",
    ),
    Counted(
        "choose.fewer",
        "{chosen} of {picks} chosen. Untick {count}.",
        "{chosen} of {picks} chosen. Untick {count}.",
    ),
)


class Choose(Task):
    """A chosen option's mark is 1, and bit i of a stored answer is option i's mark."""

    name = "choose"
    controls = {"choice": 1}
    column = "chosen"
    column_meaning = "1 if they chose the item, 0 if not."
    usual_prompt = gettext_noop("Which of these would you most relate to {topic}?")
    score_name = "selection rate"
    scoring = (
        "An item’s selection rate is the share of its presentations in which it was chosen, with "
        "Wilson’s 95% interval."
    )
    as_rate = True
    title = "Choose: pick one or more from a set"
    doing = gettext_noop("On each page you will choose what best fits a question.")
    takes = ("set_size", "picks", "rounds")
    passing = 0b111
    texts = (*_ON_THE_PAGE, _CHECK, *CHECK_WORDS)

    def check_in(self, say: Say) -> Asked:
        words = tuple(map(say, CHECK_WORDS))
        return Asked(self, say(_CHECK, first=words[0], second=words[1], third=words[2]), 3, words)

    def flaw(self, options: int, picks: int, labels: Sequence[str]) -> str | None:
        if labels:
            return "has labels, which only a scale or a best-worst question can show."
        if not 0 < picks < options:
            return f"asks for {picks} of {options}. People must choose some and leave some."
        return None

    def presses(self, picks: int) -> int:
        return picks

    def demand(self, picks: str, options: str, labels: Sequence[str]) -> str:
        return f"choose {picks} of {options}"

    def fits(self, asked: Asked, marks: Sequence[int]) -> bool:
        return sum(marks) == asked.picks

    def pack(self, marks: Iterable[Any]) -> Any:
        return sum(mark * (1 << option) for option, mark in enumerate(marks))

    def mark(self, stored: Any, option: Any) -> Any:
        return stored >> option & 1

    def simulate(self, appeal: np.ndarray, picks: int, rng: np.random.Generator) -> np.ndarray:
        """The top `picks` after adding Gumbel noise (Plackett and Luce)."""
        felt = appeal + rng.gumbel(size=appeal.shape)
        return felt.argsort().argsort() >= appeal.shape[-1] - picks

    def hurry(self, asked: Asked) -> list[int]:
        return [int(place < asked.picks) for place in range(len(asked.words))]

    def scores(self, judged: Judged) -> Scores:
        from predictor.sense.questions.scoring import shares

        return shares(judged)


CHOOSE = Choose()
