"""A column's three header cells, as Qualtrics writes them."""

import json
from collections.abc import Sequence
from typing import NamedTuple

_compact = json.JSONEncoder(separators=(",", ":")).encode


class Heading(NamedTuple):
    name: str
    label: str
    ids: str


def heading(name: str, label: str, import_id: str, **more: str) -> Heading:
    return Heading(name, label, _compact({"ImportId": import_id, **more}))


def choice_set(
    name: str, label: str, import_id: str, choices: dict[str, str], joined: bool
) -> list[Heading]:
    """One column for all the choices, or one for each."""
    if joined:
        return [heading(name, label, import_id)]
    return [
        heading(f"{name}_{key}", f"{label} - {text}", import_id, choiceId=key)
        for key, text in choices.items()
    ]


def statements(name: str, label: str, qid: str, texts: Sequence[str]) -> list[Heading]:
    """A matrix or a slider has a column for each statement, whatever the export's options."""
    return [
        heading(f"{name}_{key}", f"{label} - {text}", f"{qid}_{key}")
        for key, text in counted_from_one(texts).items()
    ]


def counted_from_one(texts: Sequence[str]) -> dict[str, str]:
    return {str(number): text for number, text in enumerate(texts, 1)}
