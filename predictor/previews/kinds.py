"""Word lists, items and norms, as uploads."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from django import forms

from predictor.admin.language_field import LanguageField
from predictor.jobs import Run
from predictor.previews.corrections import Kind, correction
from predictor.sense.files.roles import TableFile, roles_given
from predictor.sense.files.word_lists import ALL

if TYPE_CHECKING:
    from predictor.sense.norms import Norms

NORMS = Kind(
    "Norms",
    {"word": "Words", "rating": "Ratings"},
    several=["rating"],
    scaled=["rating"],
    needed=["word", "rating"],
)
ITEMS = Kind(
    "Items", {"item": "Item", "sound": "Sound", "picture": "Picture"}, optional_header=True
)


class _ListForm(forms.Form):
    every_cell = forms.BooleanField(label="It is no table: every cell is a word", required=False)


class LanguageForm(forms.Form):
    language = LanguageField(label="Language of the words")


def word_list(label: str) -> Kind:
    return Kind(
        label,
        {"word": "Words"},
        several=["word"],
        needed=["word"],
        optional_header=True,
        more=_ListForm,
    )


def table_of(run: Run, key: str, several: Collection[str] = ("word",)) -> TableFile | None:
    """An upload, with what she has said of it. `several` are the roles that columns may share."""
    path, said = run.upload(key), correction(run, key)
    columns = roles_given(((each.role, each.name) for each in said.columns), several)
    if said.more.get("every_cell"):
        columns = {"word": ALL}
    return TableFile(path, columns, said.sheet, said.header, only=bool(columns)) if path else None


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
