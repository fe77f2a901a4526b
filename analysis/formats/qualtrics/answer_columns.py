"""The answers in a row, which has columns for each question or for each page."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import compress

from analysis.formats.qualtrics import layout
from analysis.formats.qualtrics.answers import Place, QuestionReader, reader_for
from analysis.formats.qualtrics.cells import CellError, has_choice_text, number, taker, truth
from analysis.formats.qualtrics.choices import Choices
from analysis.formats.qualtrics.header import Column
from analysis.formats.qualtrics.languages import in_any_language
from analysis.formats.qualtrics.layout import Numbered
from analysis.formats.qualtrics.matching import Field, fields_in, match
from analysis.formats.qualtrics.names import folded
from analysis.formats.qualtrics.qsf_reading import Coding
from analysis.formats.qualtrics.question_order import QuestionOrder
from predictor.sense.errors import SenseError
from predictor.sense.files.tables import name_key
from sense_study.survey.language import say
from sense_study.survey.models.participant import Answer

Met = tuple[int | None, QuestionReader, Place]
"""A question's place in the design, or None for an attention check, and how to read it."""


class AnswerColumns(ABC):
    others: list[Column]
    """Those that hold no answer to a question."""
    half_answered = unread_times = 0
    assumed_numbering = False
    in_order = True
    """Whether every row so far said in which order its questions were met."""

    @abstractmethod
    def _met(self, row: list[str]) -> tuple[list[Met], bool]:
        """What the row may answer, and whether it says that they were met in this order."""

    def any_in(self, row: list[str]) -> bool:
        return any(reader.picks(row, place) is not None for _, reader, place in self._met(row)[0])

    def read(self, row: list[str], finished: bool | None) -> tuple[list[Answer], list[Answer]]:
        """The answers to questions, and those to attention checks."""
        answers: list[Answer] = []
        checks: list[Answer] = []
        met, in_order = self._met(row)
        for at, reader, place in met:
            picks = reader.picks(row, place)
            if isinstance(picks, int):
                # One option has no display order, but having one says that the pages' is known.
                order = reader.order(row, place) if reader.type.shuffled else "0" * in_order
                answer = Answer(at, order, picks, self._milliseconds(row, place.timer))
                (checks if at is None else answers).append(answer)
                self.assumed_numbering |= reader.choices.assumed_numbering
            elif picks and finished is False:
                self.half_answered += 1  # the page on which they left
            elif picks:
                fix = "Correct the answer, or empty it to leave it out."
                raise CellError(place.answers[0], f"{picks} {fix}")
        self.in_order &= in_order or not answers
        return answers, checks

    def _milliseconds(self, row: list[str], timer: Column | None) -> int | None:
        try:
            seconds = number(row[timer.at], timer) if timer else None
        except CellError:  # a German spreadsheet saves 2.5 as the second of May
            self.unread_times += 1
            return None
        return None if seconds is None else min(round(seconds * 1000), 2**31 - 1)


def answer_columns(
    columns: list[Column],
    sample: list[list[str]],
    items: list[Numbered],
    codings: dict[str, Coding],
    file: str,
) -> AnswerColumns:
    keyed = {column.key: column for column in reversed(columns)}
    telling = [keyed[key].at for key in ("status", "finished") if key in keyed]
    as_text = has_choice_text(row[at] for at in telling for row in sample)
    if _page_keys(1) <= keyed.keys():
        return _ByPage(columns, keyed, items, as_text, file)
    fields, unmatched = match(columns, sample, items, bool(as_text), file)
    met: list[Met] = []
    for at, (item, found) in enumerate(fields.items()):
        coding = codings.get(found.qid) or codings.get(found.tag)
        met.append((at, *reader_for(item, found, coding, as_text, found.timed_as(item))))
    checks = list(in_any_language(lambda: items[0].asked.task.check_in(say)))
    for found in unmatched:
        if check := next((each for each in checks if _is_check(found, each.prompt)), None):
            item = Numbered(found.tag, check, found.qid, "")
            met.append((None, *reader_for(item, found, codings.get(found.qid), as_text, True)))
    return _ByQuestion(columns, items, met)


def _is_check(found: Field, prompt: str) -> bool:
    named = re.sub(r"\d+$", "0", name_key(found.tag)) == name_key(layout.check_tag(0))
    return named and (not found.first.label or found.asks(prompt))


class _ByQuestion(AnswerColumns):
    """Most cells are empty, so a row's filled ones lead to its questions."""

    def __init__(self, columns: list[Column], items: list[Numbered], met: list[Met]) -> None:
        owners = {column: each for each in met for column in each[2].answers}
        self.others = [column for column in columns if column not in owners]
        self._owners, self._cells = list(owners.values()), taker([column.at for column in owners])
        self._order = QuestionOrder(self.others, items)

    def _met(self, row: list[str]) -> tuple[list[Met], bool]:
        """Questions of which the row says nothing stay in the order of the design, at the end."""
        met = dict.fromkeys(compress(self._owners, self._cells(row)))
        places, last = self._order.places(row), [len(row)]
        return sorted(met, key=lambda each: places.get(each[0], last)), bool(places)


def _page_keys(page: int) -> set[str]:
    return {name_key(f"{layout.page_tag(page)}{name}") for name in layout.PAGE_FIELDS}


class _ByPage(AnswerColumns):
    """Our own export of a large study. Embedded data name the question on each page."""

    def __init__(
        self,
        columns: list[Column],
        keyed: dict[str, Column],
        items: list[Numbered],
        as_text: bool | None,
        file: str,
    ) -> None:
        self.others, self._items, self._as_text = columns, items, as_text
        self._tags = {item.tag.casefold(): at for at, item in enumerate(items)}
        self._tags |= {item.tag: at for at, item in enumerate(items)}
        self._in_order = keyed.get(name_key(layout.PAGES_IN_ORDER))
        self._readers: dict[tuple[str, str], tuple[int, QuestionReader]] = {}
        self._places: dict[tuple[Field, int], Place] = {}
        self._pages = list(_pages(columns, keyed, file))
        self._questions = taker([question.at for question, _, _ in self._pages])

    def _met(self, row: list[str]) -> tuple[list[Met], bool]:
        met: list[Met] = []
        for (question, words, found), tag in zip(self._pages, self._questions(row), strict=True):
            if not tag:
                if any(row[column.at] for column in found.answers.values()):
                    raise CellError(question, "it is empty, but its page has an answer.")
                continue
            if (key := (tag, row[words.at])) not in self._readers:
                self._readers[key] = self._reader(*key, question)
            at, reader = self._readers[key]
            met.append((at, reader, self._place(found, len(reader.asked.words))))
        flag = self._in_order
        return met, bool(flag and row[flag.at] and truth(row[flag.at], flag))

    def _reader(self, tag: str, words: str, column: Column) -> tuple[int, QuestionReader]:
        at = self._tags.get(tag, self._tags.get(tag.casefold()))
        ours = "" if at is None else layout.page_items(self._items[at].asked)
        if at is None or (words != ours and folded(words) != folded(ours)):
            raise CellError(
                column,
                f"the design has no question {tag[:50]!r} with the items {words[:100]!r}. "
                "Check that both files are from one study.",
            )
        choices = Choices(self._items[at], self._as_text, own=True)
        choices.ids = choices.recodes = choices.in_design_order
        return at, QuestionReader(choices)

    def _place(self, found: Field, options: int) -> Place:
        """A page has columns for the largest question."""

        def used(columns: dict[str, Column]) -> list[Column]:
            keys = [""] if "" in columns else [str(at + 1) for at in range(options)]
            if columns and not columns.keys() >= set(keys):
                raise CellError(
                    found.first, f"its page needs a column for each of {options} items."
                )
            return [columns[key] for key in keys if columns]

        if (key := (found, options)) not in self._places:
            self._places[key] = Place(used(found.answers), used(found.orders), found.timer)
        return self._places[key]


def _pages(
    columns: list[Column], keyed: dict[str, Column], file: str
) -> Iterator[tuple[Column, Column, Field]]:
    fields = {found.tag: found for found in fields_in(columns, set())}
    numbers = (re.match(r"page(\d{1,6})(?!\d)", tag) for tag in fields)
    for page in range(1, max((int(found[1]) for found in numbers if found), default=1) + 1):
        tag = layout.page_tag(page)
        if not (_page_keys(page) <= keyed.keys() and tag.casefold() in fields):
            raise SenseError(f"{file} lacks some of the columns of {tag}.")
        question, words = (keyed[name_key(tag + name)] for name in layout.PAGE_FIELDS)
        yield question, words, fields[tag.casefold()]
