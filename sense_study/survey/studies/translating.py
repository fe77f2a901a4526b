"""A study's texts as a table, for a translator to fill in."""

from pathlib import Path
from typing import TextIO

from django.db import transaction

from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Column
from predictor.sense.files.safe_csv import write_rows
from predictor.sense.files.tables import read_table
from predictor.sense.limits import MAX_REQUEST_BYTES
from sense_study.survey.language import is_shipped
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.rewording import lock_draft, pages_of, reword, slots_by_name

FOR_EXCEL = "\ufeff"  # Without this mark, Excel garbles accents.


def write_texts(out: TextIO, study: Study) -> None:
    """`text` is the present wording, and is empty where nobody has translated it."""
    own, shipped = study.wording.own, is_shipped(study.language)
    rows = [
        (slot.name, page.title, "yes" if page.met else "no", slot.english, slot.note, text)
        for page in pages_of(study)
        for slot in page.slots
        for text in [own.get(slot.name, slot.usual if shipped else "")]
    ]
    write_rows(out, [("key", "page", "in_this_study", "english", "note", "text"), *rows])


def reword_from(study: Study, actor: Actor, path: Path) -> int:
    """A row that is empty, missing or left in English changes nothing."""
    given = _read(path, study.language)
    with transaction.atomic():
        lock_draft(study)
        for name, slot in slots_by_name(study).items():
            text = given.get(name, "").split()  # Any space is alike: readers tidy them.
            if text == study.wording.own.get(name, "").split():
                given.pop(name, None)
            elif text == slot.usual.split() and is_shipped(study.language):
                given[name] = ""
            elif text == slot.english.split():
                del given[name]
        return reword(study, actor, given)


def _read(path: Path, language: str) -> dict[str, str]:
    if path.stat().st_size > MAX_REQUEST_BYTES:
        raise SenseError(f"{path.name} is over the limit of {MAX_REQUEST_BYTES >> 20} MB.")
    table, reading = read_table(path, ["key", "text"])
    # Among so much English, another code page would be taken for the Western one.
    if not (is_shipped(language) or reading.encoding[:3].upper() in ("", "UTF", "ASC")):
        raise SenseError(
            f"{path.name} does not say how its letters are encoded. "
            "Save it as “CSV UTF-8”, or as an Excel workbook."
        )
    given: dict[str, str] = {}
    filled = table[table["text"] != ""]
    for row, key, text in zip(filled.index, filled["key"], filled["text"], strict=True):
        if not key:
            raise SenseError(f"{path.name}, row {row} has a text but no key.")
        if given.setdefault(key.lower(), text) != text:
            raise SenseError(f"{path.name}, row {row} gives {key[:60]} a second text.")
    if not given:
        raise SenseError(f"{path.name} has nothing in its column text, where the wording goes.")
    reading.columns = [Column("key", "key"), Column("text", "text")]
    reading.leave_out(len(table) - len(filled), "with no text", harmless=True)
    reading.leave_out(len(filled) - len(given), "that repeat a row", harmless=True)
    reading.done(len(given))
    return given
