"""Choosing is a multiple-choice question."""

import re
from collections.abc import Sequence

from analysis.formats.qualtrics import qsf_parts as parts
from analysis.formats.qualtrics.cells import CellError, is_empty, number, truth
from analysis.formats.qualtrics.choices import Choices
from analysis.formats.qualtrics.header import Column
from analysis.formats.qualtrics.headings import Heading, choice_set, counted_from_one
from analysis.formats.qualtrics.question_types.base import QuestionType
from sense_study.survey.language import say


class MultipleChoice(QuestionType):
    @property
    def answers(self) -> Sequence[str]:
        return self.asked.words

    def payload(self, qid: str, tag: str) -> parts.Json:
        picks = str(self.asked.picks)
        selector, rule = "SAVR", parts.forced()
        markup = self.markup
        if self.asked.picks > 1:
            selector = "MAVR"
            rule = parts.forced(Type="ChoiceRange", MinChoices=picks, MaxChoices=picks)
            if picks not in re.findall(r"\d+", self.asked.prompt):
                markup += f"<br><br>{parts.as_html(say('choose.several', picks=picks))}"
        more = {"Validation": rule, "Randomization": parts.SHUFFLED}
        return parts.choice(qid, tag, markup, self.answers, selector, **more)

    def headings(self, qid: str, tag: str, joined: bool) -> list[Heading]:
        return choice_set(tag, self.label, qid, counted_from_one(self.answers), joined)

    def cells(self, marks: list[int], joined: bool, as_text: bool) -> list[object]:
        options = list(zip(counted_from_one(self.answers).items(), marks, strict=True))
        if joined:
            return [",".join(word if as_text else key for (key, word), mark in options if mark)]
        return [(word if as_text else 1) if mark else None for (_, word), mark in options]

    def marks(self, cells: Sequence[str], columns: list[Column], choices: Choices) -> list[int]:
        if len(cells) == 1:
            return self._joined(cells[0], columns[0], choices)
        marks = [
            int(bool(cell) and (_names(cell, at, choices) or _ticked(cell, column)))
            for at, (cell, column) in enumerate(zip(cells, columns, strict=True))
        ]
        return marks if any(marks) else []

    def _joined(self, cell: str, column: Column, choices: Choices) -> list[int]:
        if not choices.are_in(cell):
            return []
        if re.fullmatch(r"[\d.]+", cell) and choices.words.find(cell) is None:
            # A spreadsheet with a decimal comma turns two picks, 1,2, into the number 1.2.
            cell = re.sub(r"\.0+$", "", cell).replace(".", ",")
        options = choices.listed(cell, ",", choices.recodes, column, self.asked.picks)
        if len(set(options)) < len(options):
            raise CellError(column, f"{cell[:100]!r} names a word twice.")
        return [int(at in options) for at in range(len(self.answers))]

    def misfit(self, marks: list[int]) -> str:
        return f"{sum(marks)} words are chosen where the question asks for {self.asked.picks}."


def _names(cell: str, option: int, choices: Choices) -> bool:
    is_code = choices.as_text is False and cell in ("0", "1")
    return not is_code and choices.words.find(cell) == option


def _ticked(cell: str, column: Column) -> bool:
    if is_empty(cell):
        return False
    return bool(number(cell, column)) if cell[0].isdigit() else truth(cell, column)
