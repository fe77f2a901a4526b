"""A task is how a question is answered. No other module asks which task it has."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import numpy as np


class Asked(NamedTuple):
    """A question as a person meets it: without roles or ratings."""

    task: Task
    prompt: str
    picks: int
    words: tuple[str, ...]
    modality: str = ""


class Task(ABC):
    """An answer gives each option a mark, 0 if it was left alone. It is stored as an integer.

    `pack` and `mark` also take arrays, with an element for each person.
    """

    name: str
    """Stored with the stimuli. The page's controls are in `templates/survey/tasks/NAME.html`."""
    controls: dict[str, int]
    """The name of each control on the page, and the mark that it gives."""
    check: Asked
    """The attention check."""
    passing: int
    """The stored answer that passes it."""

    @abstractmethod
    def fits(self, asked: Asked, marks: Sequence[int]) -> bool:
        """Whether this is a whole answer."""

    @abstractmethod
    def pack(self, marks: Iterable[Any]) -> Any:
        """What to store, from marks in the order of the design."""

    @abstractmethod
    def mark(self, stored: Any, option: int) -> Any: ...

    @abstractmethod
    def simulate(self, appeal: np.ndarray, picks: int, rng: np.random.Generator) -> np.ndarray:
        """The marks of careful people. Options lie along the last axis."""

    @abstractmethod
    def hurry(self, asked: Asked) -> list[int]:
        """A careless person's marks, in the order shown."""

    @abstractmethod
    def scores(self, total: np.ndarray, shown: np.ndarray) -> tuple[np.ndarray, ...]:
        """Each option's score and the ends of its 95% interval, from the sum of its marks."""

    def unpack(self, stored: int, options: Iterable[int]) -> list[int]:
        return [self.mark(stored, option) for option in options]

    def pack_shown(self, marks: Sequence[int], order: Sequence[int]) -> int:
        """Pages know only the places on the screen. `order` has the option in each place."""
        return self.pack(mark for _, mark in sorted(zip(order, marks, strict=True)))

    def read(self, sent: Callable[[str], list[str]], options: int) -> list[int]:
        """The marks in a form, in the order shown. `sent` gives a control's values."""
        given = {place: mark for name, mark in self.controls.items() for place in sent(name)}
        return [given.get(str(place), 0) for place in range(options)]
