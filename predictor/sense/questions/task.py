"""A task is how a question is answered. No other module asks which task it has."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from math import exp, factorial, lgamma, log, prod
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from predictor.sense.texts import Say, Text, in_english

if TYPE_CHECKING:
    import numpy as np

    from predictor.sense.questions.scoring import Judged, Scores

SAME_POSITIONS_SHARE, SAME_POSITIONS_PAGES, SAME_POSITIONS_CHANCE = 0.8, 5, 0.001
CHECK_WORDS = (
    Text("check.apple", "apple"),
    Text("check.river", "river"),
    Text("check.window", "window"),
    Text("check.garden", "garden"),
    Text("check.pencil", "pencil"),
    Text("check.carpet", "carpet"),
    Text("check.button", "button"),
)


class Asked(NamedTuple):
    """A question as a person meets it: without roles or ratings."""

    task: Task
    prompt: str
    picks: int
    words: tuple[str, ...]
    modality: str = ""
    cue: str = ""
    """An item that is shown or played above the options."""
    labels: tuple[str, ...] = ()
    """What the researcher calls the best and the worst, or a scale's ends or points."""


@dataclass(frozen=True)
class Task(ABC):
    """An answer gives each option a mark, and is stored as one integer.

    `pack` and `mark` also take arrays, with an element for each answer.
    """

    name: ClassVar[str]
    """Stored with the stimuli. The page's controls are in `templates/survey/tasks/NAME.html`."""
    controls: ClassVar[dict[str, int]]
    """The name of each control on the page, and the mark that it gives."""
    column: ClassVar[str]
    """The name of a mark in files."""
    column_meaning: ClassVar[str]
    """For a codebook."""
    usual_prompt: ClassVar[str]
    """For a design that gives none."""
    score_name: ClassVar[str]
    scoring: ClassVar[str]
    """How a score and its interval come about, in sentences for a methods section."""
    as_rate: ClassVar[bool] = False
    """Whether a score is the share of people who chose the item, as in the paper."""
    relative: ClassVar[bool] = True
    """Whether a mark says only how an option compares with the others of its question."""
    title: ClassVar[str]
    """How a researcher is offered it."""
    doing: ClassVar[str]
    """The sentence that tells a person what they will do on each page."""
    usual_size: ClassVar[int] = 4
    """How many items a composed question has, unless the researcher says."""
    enough: ClassVar[int] = 32
    """The judgements of each item that a composed study plans for."""
    takes: ClassVar[tuple[str, ...]]
    """What a researcher may set: of `set_size`, `picks`, `rounds`, `points` and `labels`."""
    labelling: ClassVar[str] = ""
    """How to write its labels. Their order differs by task, and decides what a high score means."""
    texts: ClassVar[tuple[Text, ...]]
    """All that its controls and its attention check say to participants."""

    @property
    def settings(self) -> dict[str, int]:
        """Its arguments, which a design has as columns."""
        return asdict(self)

    @property
    def marks(self) -> range:
        """Every mark that an option can have."""
        values = [0, *self.controls.values()]
        return range(min(values), max(values) + 1)

    @property
    def mark_name(self) -> str:
        """What the mean of an item's marks is called."""
        return self.score_name

    @property
    def score_range(self) -> tuple[float, float]:
        return self.marks[0], self.marks[-1]

    @property
    def marks_told(self) -> str:
        low, high = self.marks[0], self.marks[-1]
        return f"{low} or {high}" if high - low == 1 else f"a whole number from {low} to {high}"

    @property
    def check(self) -> Asked:
        return self.check_in(in_english)

    @abstractmethod
    def check_in(self, say: Say) -> Asked:
        """The attention check. Its instruction is in the question, as Prolific requires."""

    @property
    @abstractmethod
    def passing(self) -> int:
        """The stored answer that passes it."""

    @abstractmethod
    def flaw(self, options: int, picks: int, labels: Sequence[str]) -> str | None:
        """Why nobody could answer such a question, to follow its name in a sentence."""

    @abstractmethod
    def demand(self, picks: str, options: str, labels: Sequence[str]) -> str:
        """To follow "asked people to" in a methods section. `options` is such as "7 words"."""

    @abstractmethod
    def fits(self, asked: Asked, marks: Sequence[int]) -> bool:
        """Whether this is a whole answer."""

    @abstractmethod
    def pack(self, marks: Iterable[Any]) -> Any:
        """What to store, from marks in the order of the design."""

    @abstractmethod
    def mark(self, stored: Any, option: Any) -> Any: ...

    @abstractmethod
    def simulate(self, appeal: np.ndarray, picks: int, rng: np.random.Generator) -> np.ndarray:
        """The marks of careful people. Options lie along the last axis."""

    @abstractmethod
    def hurry(self, asked: Asked) -> list[int]:
        """A careless person's marks, in the order shown."""

    @abstractmethod
    def scores(self, judged: Judged) -> Scores:
        """Each item's score on one dimension, and the ends of its 95% interval."""

    def page(self, labels: Sequence[str], say: Say = in_english) -> dict[str, Any]:
        """What its template needs, beside the question."""
        return {}

    def presses(self, picks: int) -> int:
        """How many controls an answer sets."""
        return len(self.controls)

    @property
    def same_positions_rule(self) -> str:
        """What `same_positions` says of people, to follow "who" in a sentence."""
        return (
            f"chose the same positions on at least {SAME_POSITIONS_SHARE:.0%} of pages "
            f"(given a chance of that under {SAME_POSITIONS_CHANCE:.1%})"
        )

    def same_positions(self, given: Counter[tuple[int, ...]]) -> bool:
        """Whether someone kept to one answer. `given` counts their marks in the order shown.

        Options are shuffled, so whoever judges them is as likely to give any one arrangement.
        """
        pages = given.total()
        if pages < SAME_POSITIONS_PAGES:
            return False
        ((marks, times),) = given.most_common(1)
        if times / pages < SAME_POSITIONS_SHARE:
            return False
        ways = factorial(len(marks)) // prod(map(factorial, Counter(marks).values()))
        return ways > 1 and ways * _at_least(times, pages, 1 / ways) < SAME_POSITIONS_CHANCE

    def seconds(self, options: int, picks: int) -> int:
        """For one page: to read the prompt, then each option, and to give each mark."""
        return 2 + options + 2 * self.presses(picks)

    def unpack(self, stored: int, options: Iterable[int]) -> list[int]:
        return [self.mark(stored, option) for option in options]

    def pack_shown(self, marks: Sequence[int], order: Sequence[int]) -> int:
        """Pages know only the places on the screen. `order` has the option in each place."""
        return self.pack(mark for _, mark in sorted(zip(order, marks, strict=True)))

    def read(self, sent: Callable[[str], list[str]], options: int) -> list[int]:
        """The marks in a form, in the order shown. `sent` gives a control's values."""
        given = {place: mark for name, mark in self.controls.items() for place in sent(name)}
        return [given.get(str(place), 0) for place in range(options)]


def _at_least(times: int, tries: int, chance: float) -> float:
    """The binomial's upper tail. SciPy would take the web process a second to import.

    >>> round(_at_least(4, 5, 0.5), 4)
    0.1875
    """

    def log_chance(n: int) -> float:
        orders = lgamma(tries + 1) - lgamma(n + 1) - lgamma(tries - n + 1)
        return orders + n * log(chance) + (tries - n) * log(1 - chance)

    return sum(exp(log_chance(n)) for n in range(times, tries + 1))
