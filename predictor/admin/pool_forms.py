"""The form for a new pool."""

from typing import Any

from django import forms

from predictor.admin.language_field import LanguageField, model_field
from predictor.admin.model_forms import NamedForm
from predictor.admin.refusals import refusal_on
from predictor.sense.limits import MAX_PER_SEED, MAX_SEED
from predictor.sense.models.store import model_for
from predictor.sense.pools.store import POOLS
from predictor.sense.pools.wanted import pool_language
from predictor.sense.words.languages import LANGUAGES, language_named


class PoolForm(NamedForm):
    store = POOLS
    UPLOADS = ("candidates", "lexicon", "seeds", "real_words")

    name = forms.CharField(help_text="Such as spring-study. A stored pool is never replaced.")
    language = LanguageField(
        help_text="German, Spanish, French, Italian and Dutch need no file either. For any other, "
        "type its name or code and give a lexicon under Word lists."
    )
    model = model_field(
        "With those two, a whole lexicon takes a few minutes. “paper” and “words” rate every "
        "candidate, which takes many times as long."
    )
    words_from = forms.ChoiceField(
        label="Words",
        required=False,
        choices=lambda: [
            ("", "New words"),
            *((n, f"Those of the pool {n}") for n in POOLS.readable()),
        ],
    )
    candidates = forms.FileField(
        label="Your own nonce words",
        required=False,
        help_text="A list, or a table with a “word” column. Leave it empty to generate words.",
    )
    seeds = forms.FileField(
        label="Seed words",
        required=False,
        help_text="The real words to imitate. By default, every word of the lexicon.",
    )
    per_seed = forms.IntegerField(
        label="Candidates per seed", initial=10, min_value=1, max_value=MAX_PER_SEED
    )
    seed = forms.IntegerField(
        label="Seed number",
        initial=0,
        min_value=0,
        max_value=MAX_SEED,
        help_text="The same number gives the same words.",
    )
    preset = forms.ChoiceField(
        label="Lists to use where you give none",
        choices=[
            ("default", "The language's installed lists"),
            ("paper", "The paper's, in English, downloaded on first use. Keep odd and long words"),
        ],
        initial="default",
        widget=forms.RadioSelect,
    )
    lexicon = forms.FileField(
        required=False, help_text="The words to learn spelling from: Wuggy's format or any list."
    )
    real_words = forms.FileField(
        required=False, help_text="Words that a nonce word must differ from, beside the lexicon."
    )
    keep_installed = forms.BooleanField(
        label="Always filter against the installed words too", initial=True, required=False
    )

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("candidates") and self.cleaned_data.get("seeds"):
            self.add_error("seeds", "Give seed words or your own nonce words, not both.")
        if not self.errors:
            self._follow_language(self.cleaned_data)
        return self.cleaned_data

    def _follow_language(self, data: dict[str, Any]) -> None:
        with refusal_on(self, "language"):
            language = language_named(pool_language(data["words_from"], data["language"]))
            if not (language.code in LANGUAGES or data["lexicon"] or data["words_from"]):
                self.add_error(
                    "lexicon", f"Give a list of words: none is installed for {language.name}."
                )
            with refusal_on(self, "model"):
                data["model"] = model_for(language.code, data["model"])
