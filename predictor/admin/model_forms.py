"""The forms for training a model and for rating words."""

import io
import re
from typing import Any

from django import forms
from django.core.files import File
from django.core.files.base import ContentFile

from predictor.admin.language_field import LanguageField
from predictor.admin.norms_fields import NormsFields
from predictor.admin.refusals import refusal_on
from predictor.sense.embeddings.names import MINILM
from predictor.sense.files.safe_csv import write_rows
from predictor.sense.files.store import Store
from predictor.sense.limits import MAX_SEED
from predictor.sense.models.recipes import RECIPES
from predictor.sense.models.store import MODELS, list_models, models_for

_TABLE_LIKE = re.compile(r"\S\t|[,; ]\d|\d[,;]|\Awords?[,;]\S.*\n", re.IGNORECASE)
"""Cells from a spreadsheet, a column of numbers, or a header."""


class SeveralFiles(forms.FileField):
    class Input(forms.FileInput):
        allow_multiple_selected = True

    widget = Input

    def clean(self, data: Any, initial: Any = None) -> list[File]:
        return [forms.FileField.clean(self, file, initial) for file in data or []]


def as_name(typed: str) -> str:
    return "-".join(typed.lower().split())


class NamedForm(forms.Form):
    """For something that will join a store."""

    store: Store[Any]

    def clean_name(self) -> str:
        name = as_name(self.cleaned_data["name"])
        with refusal_on(self, "name"):
            self.store.check_name(name)
        return name


class TrainForm(NamedForm, NormsFields):
    store = MODELS
    name = forms.CharField(help_text="Such as italian-senses. A stored model is never replaced.")
    language = LanguageField(
        label="Language of the norms",
        help_text="Left empty, it is told from the words. Outside English, your norms adjust the "
        "shipped multilingual model.",
    )
    language.widget.attrs["placeholder"] = "Automatic"
    recipe = forms.ChoiceField(
        choices=[
            ("", "The usual: nonces for English, and multilingual for any other language."),
            *((name, f"{name}: {recipe.summary}") for name, recipe in RECIPES.items()),
        ],
        initial="",
        required=False,
        widget=forms.RadioSelect,
    )
    encoder = forms.RegexField(
        r"^\w[\w.-]*(/\w[\w.-]*)?$",
        required=False,
        strip=True,
        max_length=200,
        help_text="A name on Hugging Face, in place of the recipe's own encoder.",
        error_messages={"invalid": f"Give a name such as {MINILM}."},
    )
    vectors = forms.FileField(
        label="Or a GloVe or word2vec file",
        required=False,
        help_text="Text or binary. Such a model cannot rate a word that the file lacks.",
    )
    compare = SeveralFiles(
        label="GloVe or word2vec files to compare with",
        required=False,
        help_text="Each adds a row to the paper's Table 3.",
    )
    seed = forms.IntegerField(initial=0, min_value=0, max_value=MAX_SEED, required=False)

    field_order = ["name", "language", "recipe", "norms"]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("encoder") and data.get("vectors"):
            self.add_error("vectors", "Give either an encoder or a file of vectors, not both.")
        return data


def model_choices(language: str | None = None) -> list[tuple[str, str]]:
    cards = models_for(language) if language else list_models()
    return [(card["name"], card["name"]) for card in cards]


class ScoreForm(forms.Form):
    words = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "autocapitalize": "none"}),
        help_text="One word or phrase per line, or with commas between them.",
    )
    file = forms.FileField(
        label="Or a file",
        required=False,
        help_text="A plain list, or a CSV or Excel table. You will see how it was read.",
    )
    model = forms.ChoiceField(
        choices=model_choices,
        help_text="In English, “nonces” suits made-up words, and “words” is the most accurate on "
        "real ones. “multilingual” rates other languages, and is untested on made-up words.",
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors and bool(data["words"]) == bool(data["file"]):
            raise forms.ValidationError("Either paste some words or choose a file.")
        return data

    def typed_list(self) -> File | None:
        """What was typed, if it can only be a list. Under this header, “word” is a word too."""
        typed = self.cleaned_data["words"]
        if not typed or _TABLE_LIKE.search(typed):
            return None
        out = io.StringIO()
        write_rows(out, ([word.strip()] for word in ["word", *re.split(r"[,;\r\n]+", typed)]))
        return _as_file(out.getvalue())

    def table(self) -> File:
        # A typed list has a space after each comma, and a pasted table has none.
        pasted = re.sub(r"[,;] +", "\n", self.cleaned_data["words"])
        return self.cleaned_data["file"] or _as_file(pasted)


def _as_file(text: str) -> File:
    return ContentFile(text.encode("utf-8-sig"), name="pasted words.txt")
