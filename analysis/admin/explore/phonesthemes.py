"""Searching a set of norms for phonesthemes."""

from django import forms
from django.http import HttpRequest, HttpResponse

from analysis.admin.explore.outcome import outcome
from analysis.work.explore import find_phonesthemes
from predictor.admin.norms_fields import NormsFields
from predictor.admin.page import page, researcher, start
from predictor.cli.norms_options import norms_layout
from predictor.sense.phonesthemes.search import FEWEST_WORDS, Search


class SearchForm(NormsFields):
    phonemes = forms.BooleanField(label="Use English sounds in place of spelling", required=False)
    min_words = forms.IntegerField(
        label="Fewest unrelated words with a form", initial=Search.min_words, min_value=FEWEST_WORDS
    )
    fdr = forms.FloatField(
        label="False discovery rate", initial=Search.fdr, min_value=0.001, max_value=0.5
    )

    field_order = ["norms", "phonemes"]


@researcher
def search(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        data = form.cleaned_data
        params = {name: data[name] for name in ("phonemes", "min_words", "fdr")}
        params["layout"] = norms_layout(data)
        uploads = {"norms": data["norms"]}
        return start(request, find_phonesthemes, "Propose phonesthemes", params, uploads=uploads)
    shown = {} if form.is_bound else outcome(request, find_phonesthemes)
    return page(request, "admin/explore/phonesthemes.html", "Phonesthemes", form=form, **shown)
