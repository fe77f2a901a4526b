"""What participants are told, as the plain packages can hold it. The survey translates it."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Text(NamedTuple):
    """`{name}` stands for a value, and `[some words]` are a link."""

    key: str
    """Studies store their rewordings under it, so it never changes."""
    english: str
    plural: str = ""
    """The English where `{count}` is not 1."""
    note: str = ""
    """For whoever rewords it."""


Counted = Text  # Under this name, xgettext also takes the plural.
Say = Callable[..., str]
"""Gives a `Text` in some language, with the values that are passed by name."""


def filled(wording: str, values: Mapping[str, object]) -> str:
    """Not `str.format`, which would let a researcher's wording reach into the values.

    >>> filled("{a} {a.real} {b}", {"a": 1})
    '1 {a.real} {b}'
    """
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), wording)


def in_english(text: Text, **values: object) -> str:
    return filled(text.english, values)


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogue of what is written into drafts."""
    return message
