"""Which columns of an export belong to which question of the design."""

import html
import json
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from analysis.formats.qualtrics.header import Column
from analysis.formats.qualtrics.layout import Numbered
from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.tables import name_key

_ORDER = re.compile(r"(.+)[_ ]DO(?:[_ ](\d+))?|DO-Q-(.+)", re.IGNORECASE)
_SPLIT = re.compile(r"(.+)[_ ](\d+)")
_TIMER = re.compile(r"(.+?)(?:[_ ](?:time|timer|timing|t))?[_ ]Page[ ._]?Submit", re.IGNORECASE)


@dataclass(eq=False)
class Field:
    """One question's columns, each under its choice's number. A joined column is under ""."""

    tag: str
    qid: str
    answers: dict[str, Column] = field(default_factory=dict)
    orders: dict[str, Column] = field(default_factory=dict)
    timer: Column | None = None
    words: set[str] = field(default_factory=set)
    """The design's words that its labels or its first answers name."""


def plain(text: str) -> str:
    """A label or an answer without markup and capitals."""
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", "", text)).split()).casefold()


def named_word(column: Column, words: set[str]) -> str | None:
    """The word that ends a split column's label. Either part of a label may hold hyphens."""
    label = plain(column.label)
    endings = (label[dash.end() :].strip() for dash in re.finditer("[-–]", label))
    return next((ending for ending in (label, *endings) if ending in words), None)


def match(
    columns: list[Column], sample: list[list[str]], items: list[Numbered], file: str
) -> dict[Numbered, Field]:
    """Each question's columns, by its name, else by its words, else by its id in our own QSF."""
    free = _fields(columns, {item.tag.casefold() for item in items})
    vocabulary = {plain(word) for item in items for word in item.asked.words}
    for found in free:
        found.words = _words_named(found, sample, vocabulary)
    words = {item: set(map(plain, item.asked.words)) for item in items}
    matched: dict[Numbered, Field] = {}

    def pair(fits: Callable[[Numbered, Field], object]) -> None:
        """Pair each question with the one field that fits it, if that fits no other."""
        options = {i: [f for f in free if fits(i, f)] for i in items if i not in matched}
        claims = [found for fitting in options.values() for found in fitting]
        for item, fitting in options.items():
            if len(fitting) == 1 and claims.count(fitting[0]) == 1:
                matched[item] = fitting[0]
                free.remove(fitting[0])

    def same_prompt(item: Numbered, found: Field) -> bool:
        label = next(iter(found.answers.values())).label
        return name_key(plain(label)).startswith(name_key(plain(item.asked.prompt)))

    pair(lambda i, f: f.tag == i.tag.casefold() and f.words and f.words <= words[i])
    pair(lambda i, f: f.words and f.words <= words[i] and same_prompt(i, f))
    pair(lambda i, f: f.tag == i.tag.casefold())
    pair(lambda i, f: len(f.words) >= i.asked.picks and f.words <= words[i])
    if matched and all(item.qid == found.qid for item, found in matched.items()):
        pair(lambda i, f: f.qid == i.qid and same_prompt(i, f))
    missing = [item.tag for item in items if item not in matched]
    if missing:
        more = f" and {len(missing) - 5} more" if len(missing) > 5 else ""
        raise SenseError(
            f"{file} has no column, or several, for the design's question {', '.join(missing[:5])}"
            f"{more}. Give each question the same name in both files, or export with choice text."
        )
    return {item: matched[item] for item in items}


def _fields(columns: list[Column], tags: set[str]) -> list[Field]:
    """Names may repeat, so a field is known by its QID, or else by its run of columns."""
    named: dict[str, list[Field]] = defaultdict(list)
    for column in columns:
        tag, part, choice = _parts(column, tags)
        qid = "".join(re.findall(r"^(?:\d+_)*QID\d+", column.import_id))
        same = [f for f in named[tag] if part == "timer" or not (qid and f.qid) or f.qid == qid]
        if part == "timer":
            if same:
                same[-1].timer = column
            continue
        if not same or choice in getattr(same[-1], part):
            same = [Field(tag, qid)]
            named[tag] += same
        getattr(same[-1], part)[choice] = column
    return [found for fields in named.values() for found in fields if found.answers]


def _parts(column: Column, tags: set[str]) -> tuple[str, str, str]:
    """The question's tag, the part of it that this column holds, and the choice's number."""
    name = column.name.casefold()
    if name in tags and not column.choice_id:
        return name, "answers", ""
    if timer := _TIMER.fullmatch(name):
        return timer[1], "timer", ""
    if order := _ORDER.fullmatch(name):
        return order[1] or order[3], "orders", order[2] or ""
    split = _SPLIT.fullmatch(name)
    if split and (column.choice_id or not re.fullmatch(r"QID\d+", column.import_id)):
        return split[1], "answers", split[2]
    return name, "answers", ""


def _words_named(found: Field, sample: list[list[str]], vocabulary: set[str]) -> set[str]:
    if "" not in found.answers:
        return {named_word(column, vocabulary) or "" for column in found.answers.values()} - {""}
    cells = {cells[found.answers[""].at] for cells in sample}
    return {plain(piece) for cell in cells for piece in cell.split(",")} & vocabulary


def read_choices(qsf: Path) -> dict[str, dict[str, dict[str, str]]]:
    """From a QSF, by QID and by tag: the labels under their "ids" and under their "recodes"."""
    if qsf.stat().st_size > limits.MAX_QSF_BYTES:
        raise SenseError(f"{qsf.name} is over the limit of {limits.MAX_QSF_BYTES >> 20} MB.")
    choices = {}
    try:
        elements = json.loads(qsf.read_bytes())["SurveyElements"]
        blocks = next(element["Payload"] for element in elements if element["Element"] == "BL")
        trash = {
            entry.get("QuestionID")
            for block in (blocks.values() if isinstance(blocks, dict) else blocks)
            if block["Type"] == "Trash"
            for entry in block.get("BlockElements") or []
        }
        for question in (element["Payload"] for element in elements if element["Element"] == "SQ"):
            if question["QuestionID"] in trash or not isinstance(question.get("Choices"), dict):
                continue
            ids = {key: plain(str(c.get("Display"))) for key, c in question["Choices"].items()}
            recodes = question.get("RecodeValues") or {}
            labels = {"ids": ids, "recodes": {str(recodes.get(k, k)): ids[k] for k in ids}}
            choices[question["QuestionID"]] = choices[question["DataExportTag"].casefold()] = labels
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration, RecursionError):
        raise SenseError(f"{qsf.name} is not a Qualtrics survey file (QSF).") from None
    return choices
