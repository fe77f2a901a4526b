"""Which arrangement holds a study in a file that can be imported again, if either does."""

import csv
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import Count

from analysis.formats.exporting.records import Export
from analysis.formats.qualtrics.export_answers import Arrangement, by_page, by_question
from analysis.formats.qualtrics.headings import Heading
from analysis.formats.qualtrics.names import list_clearly
from analysis.people.reading import in_chunks
from predictor.sense import limits
from predictor.sense.errors import SenseError
from sense_study.survey.models import Trial

_ROWS_TO_JUDGE_BY = 200
_QUOTES = 10  # a cell's own, its comma and a formula's apostrophe, and those doubled in its JSON


class _Turnout(NamedTuple):
    people: int
    most_pages: int
    repeats: bool


def arranged(export: Export, others: list[Heading]) -> tuple[Arrangement, str]:
    """By question wherever that works. Otherwise by page, with a remark that says why."""
    _check_lists(export)
    turnout = _turnout(export)

    def excess(arrangement: Arrangement) -> str:
        headings = [*others, *arrangement.answers.headings, *arrangement.order.headings]
        return _excess(headings, turnout.people)

    if turnout.people > limits.MAX_RESPONSES:
        raise _too_large(f"over {limits.MAX_RESPONSES:,} people")
    if not (why := _against_questions(export, turnout)):
        if not (over := excess(arrangement := by_question(export))):
            return arrangement, ""
        why = f"columns for each question would make {over}"
    if over := excess(arrangement := by_page(export, turnout.most_pages)):
        raise _too_large(over)
    return arrangement, (
        f"It has columns for each page instead of each question, because {why}. "
        "Page1Question, Page1Items and so on say what each page showed."
    )


def within_limits(lines: Iterable[str], people: int, header_bytes: int) -> Iterator[str]:
    """The rows. Only writing tells their size, and the first of them tell it early."""
    size, most = 0, limits.MAX_UPLOAD_BYTES - header_bytes
    for row, line in enumerate(lines, 1):
        size += len(line.encode())
        if size > most or (row == _ROWS_TO_JUDGE_BY and size / row * people > 1.1 * most):
            raise _too_large(f"over {limits.MAX_UPLOAD_BYTES >> 20} MB")
        if len(line) >= limits.MAX_LINE_LENGTH:
            raise _too_large(f"a line of over {limits.MAX_LINE_LENGTH:,} characters")
        yield line


def _too_large(what: str) -> SenseError:
    return SenseError(
        f"In Qualtrics' layout this study would have {what}, which is too much to import again. "
        "Use the long export, which has a row for each item shown.",
        "format",
    )


def _turnout(export: Export) -> _Turnout:
    """Pages count once they are dealt, since people may answer them during the export."""
    people, most, repeats = 0, 1, False
    for chunk in in_chunks(export.people):
        people += len(chunk)
        trials = Trial.objects.filter(participant__in=chunk.index.tolist()).values("participant")
        counts = trials.annotate(all=Count("question"), kinds=Count("question", distinct=True))
        for pages, questions in counts.values_list("all", "kinds"):
            most, repeats = max(most, pages), repeats or questions < pages
    return _Turnout(people, most, repeats)


def _against_questions(export: Export, turnout: _Turnout) -> str:
    items = export.items.values()
    if len(items) > limits.MAX_QUALTRICS_QUESTIONS:
        return f"the study has over {limits.MAX_QUALTRICS_QUESTIONS:,} questions"
    if turnout.repeats:
        return "someone answered a question more than once"
    tags = {item.tag.casefold() for item in items if "|" not in item.tag}
    longest = max(len(item.tag) + len(item.block) for item in items)
    if len(tags) < len(items) or longest * turnout.most_pages > csv.field_size_limit():
        return "the questions' names cannot be listed in one cell"
    return ""


def _excess(headings: list[Heading], people: int) -> str:
    if len(headings) * (people + len(Heading._fields)) > limits.MAX_RESPONSE_CELLS:
        return f"over {limits.MAX_RESPONSE_CELLS:,} cells"
    for row in zip(*headings, strict=True):
        lengths = [len(cell) + cell.count('"') + _QUOTES for cell in row]
        if sum(lengths) >= limits.MAX_LINE_LENGTH or max(lengths) > csv.field_size_limit():
            return "too long a header"
    return ""


def _check_lists(export: Export) -> None:
    if not (export.joined and export.choice_text):
        return
    for item in export.items.values():
        words = item.asked.words
        if not (list_clearly(words, "|") and (item.asked.picks < 2 or list_clearly(words, ","))):
            raise SenseError(
                f"Joined into one cell, the items of question {item.tag} could not be told apart: "
                f"{'; '.join(words)}. Export with numbers, or with a column for each item.",
                "joined",
                "choice_text",
            )
