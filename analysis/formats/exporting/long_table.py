"""One row for each item that each person was shown."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import TextIO

from analysis.formats.exporting import columns
from analysis.formats.exporting.columns import PersonColumn
from analysis.formats.exporting.records import Export, Record
from predictor.sense.files.safe_csv import csv_text, write_rows


def write_long(out: TextIO, export: Export) -> None:
    about_person = [columns.RESPONSE_ID, *columns.person_columns(export)]
    write_words(out, export, export.records(), about_person)


def write_words(
    out: TextIO, export: Export, records: Iterable[Record], about_person: list[PersonColumn]
) -> None:
    """Millions of rows repeat a few thousand pieces of text, so each piece is made once."""
    names = columns.word_columns(export) | columns.answer_columns(export)
    write_rows(out, [[*(column.name for column in about_person), *names]])
    design = export.design_file.astype(object).where(export.design_file.notna(), None)
    by_tag = defaultdict(list)
    for number, row in enumerate(design.to_numpy().tolist(), 1):
        by_tag[row[0]].append(csv_text([*row, number]))
    words = {pk: by_tag[tag] for pk, tag in export.tags.items()}
    mark = export.study.stimuli.task.mark
    for record in records:
        person = csv_text(column.value(record) for column in about_person)
        # Only its number tells an answer from the same person's other to that question.
        repeats = len({answer.question for answer in record.answers}) < len(record.answers)
        known = repeats or export.in_order(record)
        lines = []
        for trial, (question, order, picks, milliseconds) in enumerate(record.answers, 1):
            end = f"{trial if known else ''},{'' if milliseconds is None else milliseconds}\r\n"
            places = positions(order, len(words[question]))
            lines += [
                f"{person}{word}{mark(picks, at)},{places[at]},{end}"
                for at, word in enumerate(words[question])
            ]
        out.write("".join(lines))


@lru_cache(maxsize=50_000)
def positions(order: str, options: int) -> tuple[str, ...]:
    """Where each option was on the page, from 1, or nothing if the order is unknown."""
    shown = order.split(",")
    return tuple(str(shown.index(str(at)) + 1) if order else "" for at in range(options))
