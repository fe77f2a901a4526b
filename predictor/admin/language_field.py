"""Fields for the language of some words, and for the model that goes with it."""

from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from predictor.sense.errors import SenseError
from predictor.sense.models.store import DEFAULT_MODEL, FOR_OTHER_LANGUAGES, list_models
from predictor.sense.words.languages import LANGUAGES, language_named


class _Suggesting(forms.TextInput):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        shown = LANGUAGES[value].name if value in LANGUAGES else value
        field = super().render(name, shown, (attrs or {}) | {"list": f"{name}-list"}, renderer)
        names = format_html_join("", '<option value="{}">', ([x.name] for x in LANGUAGES.values()))
        return format_html('{}<datalist id="{}-list">{}</datalist>', field, name, names)


class LanguageField(forms.CharField):
    """Suggests the shipped languages, and takes any name or code. It gives the code, or ""."""

    widget = _Suggesting({"placeholder": "English", "autocomplete": "off"})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, max_length=60, **kwargs)

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        try:
            return typed and language_named(typed).code
        except SenseError as error:
            raise forms.ValidationError(str(error)) from error


def model_field(help_text: str) -> forms.ChoiceField:
    """A model that, unless one is chosen, follows the form's language."""
    usual = f"Automatic: {DEFAULT_MODEL} in English, otherwise {FOR_OTHER_LANGUAGES}"
    return forms.ChoiceField(
        required=False,
        choices=lambda: [("", usual), *((card["name"], card["name"]) for card in list_models())],
        help_text=help_text,
    )


def shipped_language_field(help_text: str) -> forms.ChoiceField:
    """For work that needs a language's installed lexicon."""
    choices = {"": "Automatic"} | {code: each.name for code, each in LANGUAGES.items()}
    return forms.ChoiceField(
        label="Language of the words", required=False, choices=choices, help_text=help_text
    )
