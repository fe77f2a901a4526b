"""What sounds and pictures have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pandas as pd

SOUND, PICTURE = KINDS = "sound", "picture"
SUFFIXES = {SOUND: (".wav", ".mp3", ".ogg"), PICTURE: (".png", ".jpg", ".jpeg", ".bmp")}
FORMATS = {SOUND: "WAV, MP3 or OGG", PICTURE: "PNG, JPEG or BMP"}
LUFS = -23
"""The loudness of synthetic speech: the broadcasters' standard, which leaves room for peaks."""


class Wanted(NamedTuple):
    """A file as an item names it. With no extension, one name may be a sound and a picture."""

    kind: str
    name: str


class Clean(NamedTuple):
    """A file as it is served: written anew from what was decoded, so that nothing else survives."""

    content: bytes
    suffix: str
    facts: dict[str, object]


class Broken(Exception):
    """Its message follows the file's name: "is empty"."""


def kind_of(file: str) -> str:
    """By its extension. Empty if that is not a sound's or a picture's."""
    return next((kind for kind, ends in SUFFIXES.items() if file.lower().endswith(ends)), "")


def wanted_in(table: pd.DataFrame) -> list[Wanted]:
    """The files that a design, or a table of items, names."""
    columns = [(kind, name) for kind in SUFFIXES for name in (kind, f"cue_{kind}") if name in table]
    names = (Wanted(kind, str(n)) for kind, column in columns for n in table[column].dropna())
    return [wanted for wanted in dict.fromkeys(names) if wanted.name]
