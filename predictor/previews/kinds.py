"""Word lists and norms, as uploads."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from predictor.jobs import Run
from predictor.previews.corrections import Kind, correction
from predictor.sense.files.word_lists import WordFile

if TYPE_CHECKING:
    from predictor.sense.norms import Norms

NORMS = Kind(
    "Norms",
    {"word": "Words", "rating": "Ratings"},
    several=["rating"],
    scaled=["rating"],
    needed=["word", "rating"],
)


def word_list(label: str) -> Kind:
    return Kind(label, {"word": "Words"}, several=["word"], needed=["word"], optional_header=True)


def word_file(run: Run, key: str) -> WordFile | None:
    path, said = run.upload(key), correction(run, key)
    return path and WordFile(path, said.named("word"), said.sheet, said.header)


def norms_file(run: Run, layout: dict[str, Any]) -> Norms:
    """The uploaded norms, or else Lancaster's. A correction overrules the form's `layout`."""
    from predictor.sense.norms import load_norms

    said = correction(run, "norms")
    corrected = {
        "sheet": said.sheet,
        "word_column": next(iter(said.named("word")), None),
        "columns": said.named("rating"),
        "scale_of": {column.name: column.scale for column in said.columns if column.scale},
    }
    layout = layout | {option: value for option, value in corrected.items() if value}
    return load_norms(run.upload("norms"), **layout)
