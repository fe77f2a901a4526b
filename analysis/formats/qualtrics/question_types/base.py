from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from analysis.formats.qualtrics.headings import Heading
from analysis.formats.qualtrics.qsf_parts import Json, as_html
from predictor.sense.questions import Asked

if TYPE_CHECKING:
    from analysis.formats.qualtrics.choices import Choices
    from analysis.formats.qualtrics.header import Column


class QuestionType(ABC):
    """One question in the QSF, and its answers in the CSV. Marks are in the design's order."""

    shuffled: ClassVar[bool] = True
    """Whether its options are, so that it has columns for their display order."""
    caveat: str = ""
    """How it differs in Qualtrics from our own page."""

    def __init__(self, asked: Asked) -> None:
        self.asked = asked

    @property
    def subjects(self) -> list[str]:
        """The items that stand in its text, under the prompt."""
        return [self.asked.cue] if self.asked.cue else []

    @property
    def label(self) -> str:
        """A study from a table of trials may have no prompts."""
        return " - ".join([self.asked.prompt or self.asked.modality, *self.subjects])

    @property
    def markup(self) -> str:
        items = (f"<strong>{as_html(subject)}</strong>" for subject in self.subjects)
        return "<br><br>".join([as_html(self.asked.prompt), *items])

    @property
    @abstractmethod
    def answers(self) -> Sequence[str]:
        """What its cells hold in an export with choice text."""

    @property
    def sayings(self) -> Sequence[str]:
        """What they may hold in any survey, by which a response is told from a header."""
        return [*self.answers, *filter(None, self.asked.labels)]

    @abstractmethod
    def payload(self, qid: str, tag: str) -> Json: ...

    @abstractmethod
    def headings(self, qid: str, tag: str, joined: bool) -> list[Heading]: ...

    @abstractmethod
    def cells(self, marks: list[int], joined: bool, as_text: bool) -> list[object]: ...

    @abstractmethod
    def marks(self, cells: Sequence[str], columns: list[Column], choices: Choices) -> list[int]:
        """None at all if the cells hold no answer."""

    def misfit(self, marks: list[int]) -> str:
        """Why these marks are not a whole answer."""
        return "the answer is not whole."
