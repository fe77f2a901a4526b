"""The form that composes a study from a researcher's own items."""

from contextlib import suppress
from typing import Any

from django import forms
from django.core.files import File

from predictor.admin.language_field import LanguageField
from predictor.admin.media_field import MediaField
from predictor.admin.refusals import refusal_on
from predictor.sense.files.reading import Unclear
from predictor.sense.pools.store import POOLS, SHIPPED_POOL
from predictor.uploads import on_disk
from sense_study.survey.admin.naming import NewStudyForm
from sense_study.survey.admin.stimuli.plan_form import PlanForm, number_field

_NEEDS = {"pasted": "pasted", "file": "items", "media": "media", "pool": "count"}


class ComposeForm(NewStudyForm, PlanForm):
    title = forms.CharField(
        max_length=200, required=False, help_text="Participants see this. You can change it later."
    )
    pool = forms.ChoiceField(
        choices=lambda: [(name, name) for name in POOLS.readable()],
        initial=SHIPPED_POOL,
        required=False,
    )
    media = MediaField()  # type: ignore[assignment]
    show_spelling = forms.BooleanField(
        label="Show each item's word beside its sound or picture", required=False
    )
    made_up = forms.BooleanField(
        label="Tell participants that these are made-up words", required=False
    )
    language = LanguageField(
        help_text="Of the items, and of all that participants read. A pool's words bring their own."
    )
    seed = number_field("Seed", "Another number deals other sets.", 0, initial=0)

    def clean(self) -> None:
        """All but decoding the media is tried here, where a refusal loses nothing."""
        from predictor.sense.composing.composition import Composition, check_media_names, prepare

        data = self.cleaned_data
        if data.get("source") != "pool":
            self.errors.pop("count", None)
        if (needed := _NEEDS.get(data.get("source", ""), "")) in data and not data[needed]:
            self.add_error(needed, "The study needs items.")
        if self.errors:
            return
        # A question about her file is put on the next page, beside its first rows.
        later = [Unclear] if data["source"] == "file" else []
        with refusal_on(self), suppress(*later), on_disk(self.uploads()) as paths:
            asked = Composition(**self.chosen(), items=paths["items"], media=paths["media"])
            check_media_names(asked, prepare(asked).items)

    def chosen(self) -> dict[str, Any]:
        data = self.cleaned_data
        drawn = ("pool", "count") if data["source"] == "pool" else ()
        names = (*drawn, "title", "show_spelling", "made_up", "language")
        return super().chosen() | {name: data[name] for name in names} | {"seed": data["seed"] or 0}

    def uploads(self) -> dict[str, File | None]:
        media = None if self.cleaned_data["source"] == "pool" else self.cleaned_data["media"]
        return {"items": self.items_file(), "media": media}
