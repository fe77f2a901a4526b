"""The form that composes a study from a researcher's own items."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django import forms
from django.core.files import File
from django.core.files.base import ContentFile

from predictor.admin.media_field import MediaField
from predictor.admin.refusals import refusal_on
from predictor.sense import limits
from predictor.sense.composing.plan import SHAPE, plan_for, task_named
from predictor.sense.files.home import home
from predictor.sense.files.scratch import scratch
from predictor.sense.pools.store import POOLS, SHIPPED_POOL
from predictor.sense.questions import TASKS, Scale, Task
from predictor.sense.words.languages import LANGUAGES
from sense_study.survey.admin.naming import NewStudyForm

ROWS = 24
"""For dimensions. Each shows once the one above it is in use."""
ASK = {
    "dimension": ("Dimension", "size", limits.MAX_WORD_LENGTH),
    "prompt": ("Question", "How big does this seem?", limits.MAX_PROMPT_LENGTH),
    "labels": ("Labels (optional)", " ", limits.MAX_PROMPT_LENGTH),
}
_SOURCES = {
    "pasted": "Paste them",
    "file": "Upload a file",
    "media": "Use my sounds or pictures as the items",
    "pool": "Draw made-up words from a pool",
}
_OPTIONS = {name: name for name in ("set_size", "picks", "rounds", "labels")}
_OPTIONS |= dict.fromkeys(("scale_low", "scale_high"), "points")
"""The fields that only some tasks take, and what a task calls each."""
_NEEDS = {"pasted": "pasted", "file": "items", "media": "media", "pool": "count"}


class TaskSelect(forms.RadioSelect):
    """Each choice names the fields that it takes, so that the style sheet can hide the others."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-takes"] = " ".join(TASKS[value].takes)
        return option


def _number(label: str, help_text: str = "", least: int = 1, **more: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, required=False, min_value=least, **more
    )


def _example(usual: int) -> forms.NumberInput:
    return forms.NumberInput({"placeholder": usual})


class PlanForm(forms.Form):
    """All that decides a composed study's size. A field that is hidden counts for nothing."""

    source = forms.ChoiceField(
        label="Where they come from", choices=_SOURCES, initial="pasted", widget=forms.RadioSelect
    )
    pasted = forms.CharField(
        label="Items",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false"}),
        help_text="One on each line, or cells from a spreadsheet with their header: item, "
        "optional sound and picture, and any other columns, which are kept as variables.",
    )
    items = forms.FileField(
        label="File of items",
        required=False,
        help_text="A list, or a table with a column named item or word, optional sound and picture "
        f"with file names, and any variables. CSV, XLSX or text, up to {limits.MAX_ITEMS:,} items.",
    )
    count = _number("Number of words", "Drawn at random. You can veto any afterwards.")
    sounds = forms.FloatField(required=False, min_value=0, max_value=1)
    task = forms.ChoiceField(
        label="How people answer",
        choices={name: task.title for name, task in TASKS.items()},
        initial=Scale.name,
        widget=TaskSelect,
    )
    set_size = _number("Items in a set", widget=_example(Task.usual_size))
    picks = _number("Items to pick", widget=_example(1))
    scale_low = _number(
        "Lowest point", least=-(10**6), max_value=10**6, widget=_example(Scale.scale_low)
    )
    scale_high = _number(
        "Highest point", least=-(10**6), max_value=10**6, widget=_example(Scale.scale_high)
    )
    people = _number("People", "Empty means enough for good scores. This sets no quota.")
    pages = _number("Pages per person", "On each dimension. Empty means up to 8 minutes in all.")
    rounds = _number("Sets per item", "Empty means as many as those people can use.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.is_bound:
            self.data = {name: sent for name, sent in self.data.items() if self._shows(name)}
        for row in range(ROWS):
            for name, (label, example, most) in ASK.items():
                widget = forms.TextInput({"placeholder": " " if row else example})
                self.fields[f"{name}_{row}"] = forms.CharField(
                    label=label, required=False, max_length=most, widget=widget
                )

    def _shows(self, name: str) -> bool:
        task, option = (
            TASKS.get(self.data.get("task", "")),
            _OPTIONS.get(name.rstrip("_0123456789")),
        )
        return not (task and option) or option in task.takes

    def labelling(self) -> str:
        return " ".join(task.labelling for task in TASKS.values())

    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}_{row}"] for name in ASK] for row in range(ROWS)]

    def chosen(self) -> dict[str, Any]:
        """As `Composition` takes them."""
        data = self.cleaned_data
        rows = [[data[f"{name}_{row}"] for name in ASK] for row in range(ROWS)]
        rows = [row for row in rows if any(row[:2])]
        ends = TASKS[data["task"]]().settings
        return {
            "task": data["task"],
            "ask": [row[:2] for row in rows],
            "labels": {name: labels for name, _, labels in rows},
            "points": [ends[end] if data[end] is None else data[end] for end in ends] or None,
            "shape": {name: data[name] for name in SHAPE},
            "pasted": data["source"] == "pasted",
        }

    def items_file(self) -> File | None:
        data = self.cleaned_data
        if data["source"] == "pasted" and data["pasted"].strip():
            return ContentFile(data["pasted"].encode("utf-8-sig"), "Pasted text")
        return data["items"] if data["source"] == "file" else None

    def told(self, items: int) -> str:
        chosen, sounds = self.chosen(), self.cleaned_data["sounds"] or 0
        task = task_named(chosen["task"], chosen["points"])
        return plan_for(
            task, items, max(len(chosen["ask"]), 1), sounds=sounds, **chosen["shape"]
        ).told()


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
    language = forms.ChoiceField(
        choices={"": "Automatic"} | {code: each.name for code, each in LANGUAGES.items()},
        required=False,
        help_text="Of the items, for a synthetic voice. Automatic is the pool's, or English.",
    )
    seed = _number("Seed", "Another number deals other sets.", 0, initial=0)

    def clean(self) -> None:
        """All but decoding the media is tried here, where a refusal loses nothing."""
        from sense_study.survey.studies.composing import Composition, check_media_names, prepare

        data = self.cleaned_data
        if data.get("source") != "pool":
            self.errors.pop("count", None)
        if (needed := _NEEDS.get(data.get("source", ""), "")) in data and not data[needed]:
            self.add_error(needed, "The study needs items.")
        if self.errors:
            return
        with refusal_on(self), on_disk(self.uploads()) as paths:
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


@contextmanager
def on_disk(uploads: dict[str, File | None]) -> Iterator[dict[str, Path | None]]:
    """Each under its own name, which messages give."""
    with scratch(home()) as folder:
        paths: dict[str, Path | None] = dict.fromkeys(uploads)
        for key, upload in uploads.items():
            if upload:
                paths[key] = path = folder / key / Path(str(upload.name)).name
                path.parent.mkdir()
                with path.open("wb") as file:
                    file.writelines(upload.chunks())
        yield paths
