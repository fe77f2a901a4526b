"""The options that say which norms to read, and how."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any


def add_norms_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("norms")
    group.add_argument(
        "--norms", type=Path, metavar="FILE", help="your own norms (default: download Lancaster's)"
    )
    group.add_argument(
        "--columns",
        type=column_names,
        default=[],
        metavar="A,B",
        help="the columns of ratings (default: found from the header)",
    )
    group.add_argument(
        "--scale",
        type=float,
        nargs=2,
        metavar=("LOW", "HIGH"),
        help="the ends of the rating scale (default: found from the ratings)",
    )
    group.add_argument("--word-column", metavar="NAME", help="the column of words (default: word)")


def norms_layout(options: dict[str, Any]) -> dict[str, Any]:
    """The keyword arguments of `load_norms`, from a command's options or a form's cleaned data."""
    return {name: options[name] for name in ("columns", "scale", "word_column")}


def column_names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]
