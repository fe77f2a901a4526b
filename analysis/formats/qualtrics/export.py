"""Responses in Qualtrics' layout: three header rows, then one row per person, in UTC."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple, TextIO

from analysis.formats.exporting import columns
from analysis.formats.exporting.long_table import positions
from analysis.formats.exporting.records import Export, Record
from analysis.formats.qualtrics import layout
from analysis.formats.qualtrics.layout import Numbered
from predictor.sense.files.tables import csv_text, write_rows
from sense_study.survey.models.participant import Answer

# Simulated rows are "tests", so that other software, too, keeps them from the real ones.
_STATUS = {"real": (0, "IP Address"), "imported": (4, "Imported"), "simulated": (2, "Survey Test")}


class Heading(NamedTuple):
    name: str
    label: str
    ids: str


class Stretch(NamedTuple):
    """Some adjacent columns, and one person's cells in them, each followed by a comma."""

    headings: list[Heading]
    text: Callable[[Record], str]


def write_qualtrics(out: TextIO, export: Export) -> None:
    parts = [part(export) for part in (_metadata, _questions, _background, _embedded, _flow)]
    write_rows(out, zip(*(heading for part in parts for heading in part.headings), strict=True))
    for record in export.records():
        out.write("".join(part.text(record) for part in parts)[:-1] + "\r\n")


def _heading(name: str, label: str, import_id: str, **more: str) -> Heading:
    return Heading(name, label, json.dumps({"ImportId": import_id, **more}, separators=(",", ":")))


def _cells(cells: dict[Heading, Callable[[Record], object]]) -> Stretch:
    return Stretch(list(cells), lambda record: csv_text(value(record) for value in cells.values()))


def _stamp(moment: datetime | None) -> str | None:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S}" if moment else None


def _metadata(export: Export) -> Stretch:
    text = export.choice_text
    full_set = layout.full_set(list(export.items.values()), export.study.questions_per_participant)

    def ended(record: Record) -> str | None:
        return _stamp(record.person.finished_at or record.person.last_seen_at)

    def progress(record: Record) -> int:
        return 100 if record.person.finished else min(99, 100 * len(record.answers) // full_set)

    def empty(record: Record) -> None:
        """We keep nothing that identifies a person."""

    h = _heading
    return _cells(
        {
            h("StartDate", "Start Date", "startDate", timeZone="Z"): (
                lambda record: _stamp(record.person.consented_at)
            ),
            h("EndDate", "End Date", "endDate", timeZone="Z"): ended,
            h("Status", "Response Type", "status"): lambda r: _STATUS[r.person.kind][text],
            h("IPAddress", "IP Address", "ipAddress"): empty,
            h("Progress", "Progress", "progress"): progress,
            h("Duration (in seconds)", "Duration (in seconds)", "duration"): columns.DURATION.value,
            h("Finished", "Finished", "finished"): (
                lambda record: record.person.finished if text else int(record.person.finished)
            ),
            h("RecordedDate", "Recorded Date", "recordedDate", timeZone="Z"): ended,
            h("ResponseId", "Response ID", "_recordId"): columns.RESPONSE_ID.value,
            h("RecipientLastName", "Recipient Last Name", "recipientLastName"): empty,
            h("RecipientFirstName", "Recipient First Name", "recipientFirstName"): empty,
            h("RecipientEmail", "Recipient Email", "recipientEmail"): empty,
            h("ExternalReference", "External Data Reference", "externalDataReference"): empty,
            h("LocationLatitude", "Location Latitude", "locationLatitude"): empty,
            h("LocationLongitude", "Location Longitude", "locationLongitude"): empty,
            h("DistributionChannel", "Distribution Channel", "distributionChannel"): (
                lambda record: "test" if export.simulated else "anonymous"
            ),
            h("UserLanguage", "User Language", "userLanguage"): lambda record: "EN",
            h(layout.CONSENT_TAG, layout.CONSENT_QUESTION, layout.CONSENT_ID): (
                lambda record: layout.AGREE if text else 1
            ),
        }
    )


def _questions(export: Export) -> Stretch:
    headings = {pk: _question_headings(item, export.joined) for pk, item in export.items.items()}
    unseen = {pk: "," * len(own) for pk, own in headings.items()}
    writers = {pk: _answer_writer(item, export) for pk, item in export.items.items()}

    def text(record: Record) -> str:
        given = {answer.question: writers[answer.question](answer) for answer in record.answers}
        return "".join((unseen | given).values())

    return Stretch([heading for own in headings.values() for heading in own], text)


def _question_headings(item: Numbered, joined: bool) -> list[Heading]:
    choices = {str(number): word for number, word in enumerate(item.asked.words, 1)}
    prompt = item.asked.prompt
    return [
        *_set(item.tag, prompt, item.qid, choices, joined),
        *_set(f"{item.tag}_DO", f"{prompt} - Display Order", f"{item.qid}_DO", choices, joined),
        *(
            _heading(
                f"{item.timer_tag}_{time}",
                f"Timing - {time}",
                f"{item.timer_id}_{time.upper().replace(' ', '_')}",
            )
            for time in layout.TIMES
        ),
    ]


def _set(
    name: str, label: str, import_id: str, choices: dict[str, str], joined: bool
) -> list[Heading]:
    """One column for all the choices, or one for each."""
    if joined:
        return [_heading(name, label, import_id)]
    return [
        _heading(f"{name}_{key}", f"{label} - {text}", import_id, choiceId=key)
        for key, text in choices.items()
    ]


def _answer_writer(item: Numbered, export: Export) -> Callable[[Answer], str]:
    options = range(len(item.asked.words))
    names = item.asked.words if export.choice_text else [str(at + 1) for at in options]
    ticks = item.asked.words if export.choice_text else "1" * len(options)
    as_they_are = csv_text(names) == ",".join(names) + ","

    @cache
    def picks_text(picks: int) -> str:
        marks = item.asked.task.unpack(picks, options)
        if export.joined:
            return csv_text([",".join(names[at] for at in options if marks[at])])
        return csv_text(ticks[at] if marks[at] else None for at in options)

    def order_text(order: str) -> str:
        if not export.joined:
            return ",".join(positions(order, len(options))) + ","
        shown = "|".join([names[int(at)] for at in order.split(",")]) if order else ""
        return f"{shown}," if as_they_are else csv_text([shown])

    def text(answer: Answer) -> str:
        seconds = "" if answer.response_ms is None else answer.response_ms / 1000
        return f"{picks_text(answer.picks)}{order_text(answer.order)},,{seconds},,"

    return text


def _background(export: Export) -> Stretch:
    items = list(export.items.values())
    cells = {}
    for number, column in enumerate(columns.background_columns(export), 1):
        qid = layout.background_ids(items, number)[1]
        import_id = qid if export.background[column.description] else f"{qid}_TEXT"
        cells[_heading(column.name, column.description, import_id)] = column.value
    return _cells(cells)


def _embedded(export: Export) -> Stretch:
    def question_order(record: Record) -> str:
        tags = (export.items[answer.question].tag for answer in record.answers)
        return "|".join(tags) if record.order_known else ""

    cells = {
        column.name.title().replace("_", ""): column.value
        for column in (*columns.PERSON, *columns.recruiter_columns(export))
        if column.name != "finished"
    } | {"QuestionOrder": question_order}
    return _cells({_heading(name, name, name): value for name, value in cells.items()})


def _flow(export: Export) -> Stretch:
    """The QSF's randomisers: one orders the modalities, and one each draws their questions."""
    children = layout.randomisers(list(export.items.values()))
    flows = {layout.SHUFFLE_ID: list(children)} | {
        flow: [item.block for item in items] for flow, items in children.items()
    }

    def text(record: Record) -> str:
        shown: dict[str, list[str]] = {}
        for answer in record.answers if record.order_known else []:
            item = export.items[answer.question]
            shown.setdefault(item.randomiser_id, []).append(item.block)
        shown[layout.SHUFFLE_ID] = list(shown)
        if export.joined:
            return "".join("|".join(shown.get(flow, [])) + "," for flow in flows)
        places = {key: at for keys in shown.values() for at, key in enumerate(keys, 1)}
        return "".join(f"{places.get(key, '')}," for keys in flows.values() for key in keys)

    headings = []
    for flow, keys in flows.items():
        label = f"{flow} - Block Randomizer - Display Order"
        headings += _set(f"{flow}_DO", label, f"{flow}_DO", {k: k for k in keys}, export.joined)
    return Stretch(headings, text)
