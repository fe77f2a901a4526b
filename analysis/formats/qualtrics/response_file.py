"""A Qualtrics export as people and their answers. Nothing is stored here."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from analysis.formats.found import Found, Response
from analysis.formats.qualtrics import times
from analysis.formats.qualtrics.cells import CellError
from analysis.formats.qualtrics.header import Column, open_export
from analysis.formats.qualtrics.languages import language_coded
from analysis.formats.qualtrics.layout import Numbered
from analysis.formats.qualtrics.question_types import type_of
from analysis.formats.qualtrics.rows import Hints, RowReader
from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading, Row, asking
from predictor.sense.files.roles import File, table_file
from predictor.sense.progress import Progress, silent


def read_responses(
    path: File, items: list[Numbered], hints: Hints, progress: Progress = silent
) -> Found:
    """Every participant in the file, or a `SenseError` that names the row and column."""
    tags = {item.tag.casefold() for item in items}
    words = {text for item in items for text in type_of(item.asked).sayings}
    columns, rows, reading = open_export(table_file(path), tags, {*map(str.casefold, words)})
    with asking(reading):
        found = _found(columns, rows, items, hints, reading, progress)
    reading.unit = "responses"
    reading.done(len(found.responses))
    return found


def _found(
    columns: list[Column],
    rows: Iterator[Row],
    items: list[Numbered],
    hints: Hints,
    reading: Reading,
    progress: Progress,
) -> Found:
    first = list(islice(rows, 300))
    found, file, where = Found(reading), reading.file, "header"
    try:
        reader = RowReader(columns, [cells for _, cells in first], items, hints, file)
        for count, (row, cells) in enumerate(chain(first, rows)):
            if count % 500 == 0:
                progress("Reading the responses", count, 0)
            where = f"row {row}"
            if count == limits.MAX_RESPONSES:
                raise SenseError(f"{file} is over the limit of {count:,} responses.")
            response = reader.read(row, cells)
            if isinstance(response, str):
                reading.leave_out(1, response, harmless=True)
            else:
                found.responses.append(response)
        dates = (date for response in found.responses for date in response.dates)
        day_first = hints.date_order == "dmy" if hints.date_order else times.day_comes_first(dates)
        for response in found.responses:
            where = f"row {response.row}"
            reader.add_times(response, day_first)
    except CellError as error:
        raise SenseError(f"{file}, {where}, {error}", *error.options) from None
    _name_the_nameless(found.responses)
    found.in_order = reader.answers.in_order
    # The answers' columns are too many to list.
    reading.names = []
    answering = len(columns) - len(reader.answers.others)
    reading.notes += [f"Columns that hold answers: {answering:,} of {len(columns):,}."]
    reading.notes += reader.notes()
    for code, count in reader.language_codes.items():
        if language := language_coded(code):
            found.languages[language] += count
    return found


def _name_the_nameless(responses: list[Response]) -> None:
    """Ids made from what survives a re-save, another zone and other rows, so repeats are known."""
    seen: Counter[str] = Counter()
    for response in responses:
        fields = response.fields
        if not fields["response_id"]:
            picks = sorted((answer.question, answer.picks) for answer in response.answers)
            minute = fields["consented_at"] and fields["consented_at"].minute % 15
            content = repr((picks, fields["duration_seconds"], minute, fields["kind"]))
            seen[content] += 1
            digest = hashlib.sha256(f"{content} {seen[content]}".encode()).hexdigest()
            fields["response_id"] = f"R_{digest[:15]}"
