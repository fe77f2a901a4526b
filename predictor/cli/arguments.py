"""The kinds of argument that commands take, so that each kind is parsed and explained one way."""

from argparse import BooleanOptionalAction
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from predictor.sense.errors import SenseError

Argument = tuple[str, dict[str, Any]]
"""A name, and argparse's settings for it."""


def value(name: str, help: str, default: object = None, **more: Any) -> Argument:
    """A word or a number, like its default, which the help then states. A tuple takes several."""
    settings: dict[str, Any] = {"help": help, "default": default}
    if default not in (None, ""):
        several = default if isinstance(default, tuple) else (default,)
        settings["help"] = f"{help} (default: {' '.join(map(str, several))})"
        settings |= {"type": type(several[0]), "nargs": "+" if several is default else None}
    settings |= more
    if "choices" not in more:
        named = "N" if settings.get("type") in (int, float) else "NAME"
        settings.setdefault("metavar", named if name.startswith("-") else name.upper())
    return name, settings


def values(name: str, help: str, **more: Any) -> Argument:
    """Any number, given together or by repeating the option."""
    return value(name, help, **{"nargs": "+", "action": "extend"} | more)


def file(name: str, help: str, metavar: str = "FILE", **more: Any) -> Argument:
    return value(name, help, type=Path, metavar=metavar, **more)


def switch(name: str, help: str) -> Argument:
    return name, {"help": help, "action": "store_true"}


def declare(parser: Any, arguments: Iterable[Argument]) -> None:
    for name, settings in arguments:
        parser.add_argument(name, **settings)


def pairs(given: Iterable[str] | None, form: str) -> dict[str, str]:
    """
    >>> pairs(["a=b=c", "d ="], "NAME=VALUE")
    {'a': 'b=c', 'd': ''}
    """
    parts = [text.partition("=") for text in given or ()]
    for name, equals, _ in parts:
        if not equals:
            raise SenseError(f"Write {form}, not {name!r}.")
    return {name.strip(): value.strip() for name, _, value in parts}


def flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"


STUDY = value("slug", "the study's short name")
SIMULATED = switch("--simulated", "use the simulated people, not the real ones")
OUT = file("--out", "default: standard output")
MEDIA = values(
    "--media", "the sounds and pictures: folders, ZIPs or files", type=Path, metavar="FOLDER_OR_ZIP"
)
SPELLING: Argument = (
    "--show-spelling",
    {"help": "whether people see the word beside its file", "action": BooleanOptionalAction},
)
