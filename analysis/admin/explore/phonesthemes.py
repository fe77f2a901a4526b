"""Searching a set of norms for phonesthemes."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from analysis.admin.explore.outcome import outcome
from analysis.work.explore import check_norms, find_phonesthemes
from predictor.admin.language_field import LanguageField
from predictor.admin.norms_fields import NormsFields
from predictor.admin.page import page, researcher
from predictor.admin.preview import start_preview
from predictor.admin.refusals import refusal_on
from predictor.sense.phonesthemes.search import FEWEST_WORDS, Search


class SearchForm(NormsFields):
    language = LanguageField(label="Language of the norms' words")
    phonemes = forms.BooleanField(label="Use sounds in place of spelling", required=False)
    min_words = forms.IntegerField(
        label="Fewest unrelated words with a form", initial=Search.min_words, min_value=FEWEST_WORDS
    )
    fdr = forms.FloatField(
        label="False discovery rate", initial=Search.fdr, min_value=0.001, max_value=0.5
    )

    field_order = ["norms", "language", "phonemes"]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            with refusal_on(self):
                Search(data["phonemes"], language=data["language"]).check_norms(bool(data["norms"]))
        return data


@researcher
def search(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        data = form.cleaned_data
        params = {name: data[name] for name in ("language", "phonemes", "min_words", "fdr")}
        params |= {
            "layout": {"columns": data["columns"]},
            "file": data["norms"].name if data["norms"] else "",
        }
        uploads = {"norms": data["norms"]}
        return start_preview(request, check_norms, "Propose phonesthemes", params, uploads)
    shown = {} if form.is_bound else outcome(request, find_phonesthemes)
    if job := shown.get("job"):
        form = _as_typed(job.params)
    return page(request, "admin/explore/phonesthemes.html", "Phonesthemes", form=form, **shown)


def _as_typed(params: dict[str, Any]) -> SearchForm:
    form = SearchForm(initial=params | {"columns": ", ".join(params["layout"]["columns"])})
    if params.get("file"):
        form.fields["norms"].help_text = (
            "The file that the search above read is not kept. Choose it again, or leave this "
            "empty for the Lancaster norms."
        )
    return form
