"""The options that say which norms to read, and how."""

from typing import Any

from predictor.cli.arguments import file, value


def norms_layout(options: dict[str, Any]) -> dict[str, Any]:
    """The keyword arguments of `load_norms`, from a command's options or a form's cleaned data."""
    return {name: options[name] for name in ("columns", "scale", "word_column")}


def column_names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


NORMS = [
    file("--norms", "your own norms (default: download Lancaster's)"),
    value(
        "--columns",
        "the columns of ratings (default: found from the header)",
        type=column_names,
        metavar="A,B",
    ),
    value(
        "--scale",
        "the ends of the rating scale (default: found from the ratings)",
        type=float,
        nargs=2,
        metavar=("LOW", "HIGH"),
    ),
    value("--word-column", "the column of words", "word"),
]
