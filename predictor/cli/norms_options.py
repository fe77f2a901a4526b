"""The options that say which norms to read, and how."""

from typing import Any

from predictor.cli.arguments import file, value
from predictor.sense.errors import SenseError


def norms_layout(options: dict[str, Any]) -> dict[str, Any]:
    """The keyword arguments of `load_norms`, from a command's options."""
    try:
        own = {name: (float(low), float(high)) for name, low, high in options["scale_of"] or ()}
    except ValueError:
        raise SenseError("Name a column and then two numbers: valence 1 9.", "scale_of") from None
    layout = {name: options[name] for name in ("columns", "scale", "word_column", "sheet")}
    return layout | {"scale_of": own}


def column_names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


LAYOUT = [
    value(
        "--columns",
        "the norms' columns of ratings (default: found from their names and values)",
        type=column_names,
        metavar="A,B",
    ),
    value(
        "--scale",
        "the ends of the rating scale (default: found for each column from its ratings)",
        type=float,
        nargs=2,
        metavar=("LOW", "HIGH"),
    ),
    value(
        "--scale-of",
        "the ends of one column's scale; may be repeated",
        nargs=3,
        action="append",
        metavar=("COLUMN", "LOW", "HIGH"),
    ),
    value("--word-column", "the norms' column of words (default: word, or the only one of text)"),
]
NORMS = [
    file("--norms", "your own norms (default: download Lancaster's)"),
    *LAYOUT,
    value("--sheet", "the sheet of a workbook (default: the one that holds ratings)"),
]
