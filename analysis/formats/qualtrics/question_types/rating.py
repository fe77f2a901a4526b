"""A scale is a single-answer question whose choices are recoded as its points, or a slider."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import cast

from analysis.formats.qualtrics import qsf_parts as parts
from analysis.formats.qualtrics.cells import CellError, is_empty, whole
from analysis.formats.qualtrics.choices import Choices
from analysis.formats.qualtrics.header import Column
from analysis.formats.qualtrics.headings import Heading, counted_from_one, heading, statements
from analysis.formats.qualtrics.names import Names, plain
from analysis.formats.qualtrics.question_types.base import QuestionType
from predictor.sense.questions import Asked, Scale
from sense_study.survey.language import say

# Any other negative number is a rating from another scale, which must not be dropped.
_SKIPPED = re.compile(r"-(?:1|9|(\d)\1+)")


class _Points:
    """What all the questions with one scale and the same labels share."""

    def __init__(self, scale: Scale, labels: tuple[str, ...]) -> None:
        self.range, self.arranged = scale.marks, scale.page(labels)["arranged"]
        points = scale.labelled(labels)
        self.labels = Names([label for _, label in points])
        sliding = self.arranged == "slider"
        self.texts = [f"{n} ({label})" if label and not sliding else str(n) for n, label in points]

    def named(self, text: str) -> int | None:
        """By its label, or by the number that it starts with."""
        if (at := self.labels.find(text)) is not None:
            return self.range[at]
        start = re.match(r"[-+−]?\d+(?![.,]?\d)", plain(text))
        return whole(start[0]) if start else None

    def surveyed(self, points: dict[str, str]) -> Sequence[int]:
        """The point for each of a survey's choices: by its text, its recode or else its place."""
        for found in [*map(self.named, points.values())], [*map(whole, points)]:
            if len(found) == len(self.range) and set(found) == set(self.range):
                return cast(list[int], found)
        return self.range if len(points) == len(self.range) else ()


_points = lru_cache(maxsize=256)(_Points)


class Rating(QuestionType):
    shuffled = False

    def __init__(self, asked: Asked) -> None:
        super().__init__(asked)
        self.points = _points(asked.task, asked.labels)
        self.sliding = self.points.arranged == "slider"
        if self.sliding:
            self.caveat = "Qualtrics' slider starts at the low end, where ours has no start."

    @cached_property
    def subjects(self) -> list[str]:
        return [item for item in (self.asked.cue, *self.asked.words) if item]

    @property
    def answers(self) -> Sequence[str]:
        return self.points.texts

    def payload(self, qid: str, tag: str) -> parts.Json:
        points, ends = self.points.range, self.points.labels.texts
        if self.sliding:
            return parts.slider(
                qid, tag, self.markup, say("scale.your_answer"), points, (ends[0], ends[-1])
            )
        in_a_row = self.points.arranged == "row"
        return parts.choice(
            *(qid, tag, self.markup, self.answers, "SAHR" if in_a_row else "SAVR"),
            Configuration=parts.USE_TEXT | ({"LabelPosition": "BELOW"} if in_a_row else {}),
            RecodeValues=counted_from_one([*map(str, points)]),
            Validation=parts.forced(),
        )

    def headings(self, qid: str, tag: str, joined: bool) -> list[Heading]:
        if self.sliding:
            return statements(tag, self.label, qid, [say("scale.your_answer")])
        return [heading(tag, self.label, qid)]

    def cells(self, marks: list[int], joined: bool, as_text: bool) -> list[object]:
        return [self.answers[self.points.range.index(marks[0])] if as_text else marks[0]]

    def marks(self, cells: Sequence[str], columns: list[Column], choices: Choices) -> list[int]:
        cell, scale = cells[0], self.points.range
        number = whole(cell)
        point = self._surveyed(cell, choices) if choices.points else None
        if point is None:
            point = self.points.named(cell) if number is None else number
        if point is not None and point in scale:
            return [point]
        if is_empty(cell) and (number is None or _SKIPPED.fullmatch(str(number))):
            return []
        raise CellError(
            columns[0],
            f"{cell[:50]!r} is not a point of the scale from {scale[0]} to {scale[-1]}. "
            "If the survey numbers or names its points otherwise, give its QSF.",
            "qsf",
        )

    def _surveyed(self, cell: str, choices: Choices) -> int | None:
        codes, number = list(choices.points), str(whole(cell))
        if number in codes and not choices.as_text:
            at: int | None = codes.index(number)
        else:
            at = Names([*map(plain, choices.points.values())]).find(cell)
        points = self.points.surveyed(choices.points)
        return points[at] if points and at is not None else None
