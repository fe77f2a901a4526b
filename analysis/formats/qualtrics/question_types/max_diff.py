"""Best-worst is a MaxDiff matrix: a column for each word, with 1 for best and 2 for worst."""

import re
from collections.abc import Sequence
from functools import cached_property

from analysis.formats.qualtrics import qsf_parts as parts
from analysis.formats.qualtrics.cells import CellError, is_empty, whole
from analysis.formats.qualtrics.choices import Choices
from analysis.formats.qualtrics.header import Column
from analysis.formats.qualtrics.headings import Heading, statements
from analysis.formats.qualtrics.names import Names, plain
from analysis.formats.qualtrics.question_types.base import QuestionType
from predictor.sense.questions import BEST_WORST
from sense_study.survey.language import say

_MARKS = (1, -1)
_USUAL = {
    1: r"\b(most|best|meisten|besten?|más|mejor|plus|meilleur|più|migliore|meest)\b",
    -1: r"\b(least|worst|wenigsten|schlechtesten?|menos|peor|moins|pire|meno|peggiore|minst"
    r"|slechtste?)\b",
}


class MaxDiff(QuestionType):
    caveat = (
        "Best-worst questions are MaxDiff matrices. If Qualtrics does not offer that type in "
        "the survey's layout, switch to a legacy layout."
    )

    @cached_property
    def answers(self) -> Sequence[str]:
        """The best and the worst. A cell must tell them apart."""
        ends = BEST_WORST.ends(self.asked.labels, say)
        return ends if len({*ends, ""}) == 3 else BEST_WORST.ends((), say)

    @property
    def sayings(self) -> Sequence[str]:
        return [*self.answers, *self.asked.words, "best", "worst"]

    def payload(self, qid: str, tag: str) -> parts.Json:
        more = {
            **parts.listed("Choice", self.asked.words, ExclusiveAnswer=True),
            **parts.listed("Answer", self.answers, ExclusiveAnswer=True),
            "Configuration": parts.USE_TEXT | {"ChoiceColumnWidth": 25, "MobileFirst": True},
            "ChoiceDataExportTags": False,
            "Validation": parts.forced(),
            "Randomization": parts.SHUFFLED,
        }
        return parts.question(qid, tag, self.markup, "Matrix", "MaxDiff", **more)

    def headings(self, qid: str, tag: str, joined: bool) -> list[Heading]:
        return statements(tag, self.label, qid, self.asked.words)

    def cells(self, marks: list[int], joined: bool, as_text: bool) -> list[object]:
        written = dict(zip(_MARKS, self.answers if as_text else "12", strict=True))
        return [written.get(mark) for mark in marks]

    def marks(self, cells: Sequence[str], columns: list[Column], choices: Choices) -> list[int]:
        if len(cells) == 1:
            raise CellError(columns[0], f"{choices.question} needs a column for each word.")
        pairs = zip(cells, columns, strict=True)
        marks = [self._mark(cell, column, choices) if cell else 0 for cell, column in pairs]
        return marks if any(marks) else []

    def _mark(self, cell: str, column: Column, choices: Choices) -> int:
        code = whole(cell)
        if (code is None or choices.as_text is not False) and (mark := self._named(cell)):
            return mark
        if is_empty(cell) or code == 0:
            return 0
        if code is not None and not choices.points:
            if choices.own and code in (1, 2):
                return _MARKS[code - 1]
            # Either end can stand first, and a guess could turn every score upside down.
            raise CellError(
                column,
                f"the file does not say whether {code} is the best or the worst. "
                "Export with choice text, or give the survey's QSF.",
                "qsf",
            )
        text = choices.points.get(str(code), cell)
        if mark := self._named(text):
            return mark
        raise CellError(
            column,
            f"{text[:50]!r} is neither {self.answers[0]!r} nor {self.answers[1]!r}. "
            "Write the survey's own two in the design's column labels, as: best | worst.",
        )

    def _named(self, text: str) -> int:
        if (end := Names(self.answers).find(text)) is not None:
            return _MARKS[end]
        usual = () if self.asked.labels else _USUAL.items()
        return sum(mark for mark, pattern in usual if re.search(pattern, plain(text)))

    def misfit(self, marks: list[int]) -> str:
        best, worst = map(marks.count, _MARKS)
        return f"it has {best} best and {worst} worst, where the question asks for one of each."
