"""The columns of an export that hold answers: for each question, or for each page."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from analysis.formats.exporting.long_table import positions
from analysis.formats.exporting.records import Export, Record
from analysis.formats.qualtrics import layout
from analysis.formats.qualtrics.headings import Heading, choice_set, counted_from_one, heading
from analysis.formats.qualtrics.layout import Numbered
from analysis.formats.qualtrics.question_types import type_of
from predictor.sense.errors import SenseError
from predictor.sense.files.safe_csv import csv_text
from sense_study.survey.models.participant import Answer

_CHANGED = "People were added to the study during the export. Run it again."


class Stretch(NamedTuple):
    """Some adjacent columns, and one person's cells in them, each followed by a comma."""

    headings: list[Heading]
    text: Callable[[Record], str]


class Arrangement(NamedTuple):
    answers: Stretch
    order: Stretch
    """Which questions a person met when, which Qualtrics puts after the embedded data."""


def by_question(export: Export) -> Arrangement:
    columns = {pk: _Columns(item, export) for pk, item in export.items.items()}
    unseen = {pk: own.unseen for pk, own in columns.items()}
    writers = {pk: columns[pk].writer(item) for pk, item in export.items.items()}

    def text(record: Record) -> str:
        given = {answer.question: writers[answer.question](answer) for answer in record.answers}
        if len(given) < len(record.answers):
            raise SenseError(_CHANGED)
        return "".join((unseen | given).values())

    headings = [heading for own in columns.values() for heading in own.headings]
    return Arrangement(Stretch(headings, text), _flow(export))


def by_page(export: Export, count: int) -> Arrangement:
    """As Qualtrics exports a survey that pipes each page's items in from embedded data."""
    items = export.items
    options = max(len(item.asked.words) for item in items.values())
    task, after = export.study.stimuli.task, 2 * len(items) + len(export.background)
    numbered = [layout.page(number, task, options, after) for number in range(1, count + 1)]
    pages = [_Columns(page, export) for page in numbered]
    writer = cache(lambda pk: pages[0].writer(items[pk]))
    shown = cache(lambda pk: csv_text([items[pk].tag, layout.page_items(items[pk].asked)]))

    def answers(record: Record) -> str:
        if len(record.answers) > count:
            raise SenseError(_CHANGED)
        given = "".join(writer(answer.question)(answer) for answer in record.answers)
        return given + pages[0].unseen * (count - len(record.answers))

    def questions(record: Record) -> str:
        given = "".join(shown(answer.question) for answer in record.answers)
        return f"{int(export.in_order(record))},{given}{',,' * (count - len(record.answers))}"

    names = [page.tag + name for page in numbered for name in layout.PAGE_FIELDS]
    return Arrangement(
        Stretch([heading for page in pages for heading in page.headings], answers),
        Stretch([heading(name, name, name) for name in (layout.PAGES_IN_ORDER, *names)], questions),
    )


class _Columns:
    """Those of one question or page: the answer, its display order and its timer."""

    def __init__(self, item: Numbered, export: Export) -> None:
        self.joined, self.as_text = export.joined, export.choice_text
        kind, words = type_of(item.asked), counted_from_one(item.asked.words)
        answers = kind.headings(item.qid, item.tag, self.joined)
        names = f"{item.tag}_DO", f"{kind.label} - Display Order", f"{item.qid}_DO"
        orders = choice_set(*names, words, self.joined) if kind.shuffled else []
        timer = [
            heading(
                f"{item.timer_tag}_{time}",
                f"Timing - {time}",
                f"{item.timer_id}_{time.upper().replace(' ', '_')}",
            )
            for time in layout.TIMES
        ]
        self.widths = len(answers), len(orders)
        self.headings = [*answers, *orders, *timer]
        self.unseen = "," * len(self.headings)

    def writer(self, item: Numbered) -> Callable[[Answer], str]:
        """A page's question may have fewer options than the page has columns."""
        kind, options = type_of(item.asked), range(len(item.asked.words))
        answer_width, order_width = self.widths
        names = item.asked.words if self.as_text else [str(at + 1) for at in options]
        as_they_are = all(map(str.isalnum, names))
        known: dict[int, str] = {}

        def order_text(order: str) -> str:
            if not (order and order_width):
                return "," * order_width
            if not self.joined:
                return _positions(order, order_width)
            shown = "|".join([names[int(at)] for at in order.split(",")])
            return f"{shown}," if as_they_are else csv_text([shown])

        def text(answer: Answer) -> str:
            if answer.picks not in known:
                marks = item.asked.task.unpack(answer.picks, options)
                cells = kind.cells(marks, self.joined, self.as_text)
                known[answer.picks] = csv_text(cells) + "," * (answer_width - len(cells))
            seconds = "" if answer.response_ms is None else answer.response_ms / 1000
            return f"{known[answer.picks]}{order_text(answer.order)},,{seconds},,"

        return text


@lru_cache(maxsize=50_000)
def _positions(order: str, width: int) -> str:
    options = order.count(",") + 1
    return ",".join(positions(order, options)) + "," * (1 + width - options)


def _flow(export: Export) -> Stretch:
    """The QSF's randomisers: one orders the modalities, and one each draws their questions."""
    children = layout.randomisers(list(export.items.values()))
    flows = {layout.SHUFFLE_ID: list(children)} | {
        flow: [item.block for item in items] for flow, items in children.items()
    }
    unseen = {key: "," for keys in flows.values() for key in keys}

    def text(record: Record) -> str:
        met = [export.items[a.question] for a in record.answers] if export.in_order(record) else []
        shown: dict[str, list[str]] = {}
        for item in met:
            shown.setdefault(item.randomiser_id, []).append(item.block)
        shown[layout.SHUFFLE_ID] = list(shown)
        listed = csv_text(["|".join(item.tag for item in met)])
        if export.joined:
            return listed + "".join("|".join(shown.get(flow, [])) + "," for flow in flows)
        places = {key: f"{at}," for keys in shown.values() for at, key in enumerate(keys, 1)}
        return listed + "".join((unseen | places).values())

    headings = [heading("QuestionOrder", "QuestionOrder", "QuestionOrder")]
    for flow, keys in flows.items():
        label = f"{flow} - Block Randomizer - Display Order"
        blocks = {key: key for key in keys}
        headings += choice_set(f"{flow}_DO", label, f"{flow}_DO", blocks, export.joined)
    return Stretch(headings, text)
