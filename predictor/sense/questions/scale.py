"""A rating scale: one of some ordered points, about one item."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_SCALE_POINTS
from predictor.sense.questions.task import Asked, Task
from predictor.sense.texts import Say, Text, gettext_noop, in_english

if TYPE_CHECKING:
    import numpy as np

    from predictor.sense.questions.scoring import Judged, Scores

POINTS_IN_A_ROW = 11  # as many as a finger can tell apart across a phone
_CHECK = Text("scale.check", "This is an attention check. Please choose {number}.")
_ON_THE_PAGE = (
    Text("scale.rule", "Choose a number"),
    Text("scale.to_go_on", "Choose a number to go on."),
    Text("scale.wrong", "Please choose a whole number from {low} to {high}."),
    Text("scale.long_rule", "Choose a number from {low} to {high}"),
    Text("scale.long_to_go_on", "Choose a number from {low} to {high} to go on."),
    Text("scale.your_answer", "Your answer"),
    Text("scale.slider", "Slider from {low} to {high}", note="For screen readers."),
    Text("scale.tap", "Tap the line, or type a number"),
)


@dataclass(frozen=True)
class Scale(Task):
    """A question's one option is the item. Its mark is the point, stored less the lowest."""

    scale_low: int = 1
    scale_high: int = 7

    name = "scale"
    controls = {"choice": 1}
    column = "response"
    column_meaning = "The point that they gave the item, from scale_low to scale_high."
    usual_prompt = gettext_noop("How strongly does this relate to {topic}?")
    score_name = "mean rating"
    scoring = "An item’s score is its mean rating, with a 95% interval from Student’s distribution."
    title = "Scale: rate one item at a time"
    doing = gettext_noop("On each page you will give a rating on a scale.")
    takes = ("points", "labels")
    labelling = "A scale’s labels name its ends, or all its points, from low to high: small | big."
    usual_size = 1
    enough = 20
    relative = False
    texts = (*_ON_THE_PAGE, _CHECK)

    def __post_init__(self) -> None:
        if not 2 <= self.scale_high - self.scale_low + 1 <= MAX_SCALE_POINTS:
            raise SenseError(
                f"A scale cannot run from {self.scale_low} to {self.scale_high}. Give the lower "
                f"end first, for 2 to {MAX_SCALE_POINTS:,} points."
            )

    @property
    def marks(self) -> range:
        return range(self.scale_low, self.scale_high + 1)

    @property
    def passing(self) -> int:
        """Neither the first point nor the middle, which are where the careless click."""
        return len(self.marks) - (2 if len(self.marks) > 4 else 1)

    def check_in(self, say: Say) -> Asked:
        return Asked(self, say(_CHECK, number=self.marks[self.passing]), 1, ("",))

    def labelled(self, labels: Sequence[str]) -> list[tuple[int, str]]:
        """Each point with its label, if it has one. Two labels are the ends'."""
        if len(labels) != len(self.marks):
            first, last = labels or ("", "")
            labels = [first, *[""] * (len(self.marks) - 2), last]
        return list(zip(self.marks, labels, strict=True))

    def page(self, labels: Sequence[str], say: Say = in_english) -> dict[str, Any]:
        """Points with labels of their own need a line each. Too many for a row need a slider."""
        points = self.labelled(labels)
        layout = "row" if len(points) <= POINTS_IN_A_ROW else "slider"
        if any(label for _, label in points[1:-1]):
            layout = "list"
        return {"arranged": layout, "points": points, "low": points[0], "high": points[-1]}

    @property
    def _same_positions_pages(self) -> int:
        return 10 if len(self.marks) >= 5 else 25

    @property
    def same_positions_rule(self) -> str:
        return f"gave the same rating on every one of {self._same_positions_pages} or more pages"

    def same_positions(self, given: Counter[tuple[int, ...]]) -> bool:
        """Points are not shuffled, and a careful person may give most items the same one."""
        return len(given) == 1 and given.total() >= self._same_positions_pages

    def flaw(self, options: int, picks: int, labels: Sequence[str]) -> str | None:
        if options != 1:
            return f"has {options} items, but a scale rates one at a time."
        if len(labels) not in (0, 2, len(self.marks)):
            return f"needs a label for each end or for all {len(self.marks)} points, or none."
        return None

    def demand(self, picks: str, options: str, labels: Sequence[str]) -> str:
        low, *_, high = (
            str(point).replace("-", "−") + f" (“{label}”)" * bool(label)
            for point, label in self.labelled(labels)
        )
        return f"rate {options} on a scale from {low} to {high}"

    def read(self, sent: Callable[[str], list[str]], options: int) -> list[int]:
        """A control's value is its point. Without one there is no mark, since 0 may be a point."""
        given = []
        for text in sent("choice"):
            with suppress(ValueError):  # A number box sends what was typed, such as 07 or 7.0.
                if (point := float(text)).is_integer() and int(point) in self.marks:
                    given.append(int(point))
        return given

    def fits(self, asked: Asked, marks: Sequence[int]) -> bool:
        return len(marks) == 1 and marks[0] in self.marks

    def pack(self, marks: Iterable[Any]) -> Any:
        return next(iter(marks)) - self.scale_low

    def mark(self, stored: Any, option: Any) -> Any:
        return stored + self.scale_low

    def simulate(self, appeal: np.ndarray, picks: int, rng: np.random.Generator) -> np.ndarray:
        """Appeal plus logistic noise, cut evenly so that the points span -3.5 to 3.5 logits."""
        felt = appeal + rng.logistic(size=appeal.shape)
        steps = ((felt / 7 + 0.5) * len(self.marks)).clip(0, len(self.marks) - 1)
        return steps.astype(int) + self.scale_low

    def hurry(self, asked: Asked) -> list[int]:
        return [self.scale_low]

    def scores(self, judged: Judged) -> Scores:
        from predictor.sense.questions.scoring import means

        return means(judged, self.scale_low, self.scale_high)
