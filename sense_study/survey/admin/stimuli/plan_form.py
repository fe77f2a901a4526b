"""The part of the form for composing that decides a study's size."""

from typing import Any

from django import forms
from django.core.files import File
from django.core.files.base import ContentFile

from predictor.sense import limits
from predictor.sense.composing.plan import SHAPE, plan_for, task_named
from predictor.sense.questions import TASKS, Scale, Task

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


class TaskSelect(forms.RadioSelect):
    """Each choice names the fields that it takes, so that the style sheet can hide the others."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-takes"] = " ".join(TASKS[value].takes)
        return option


def number_field(
    label: str, help_text: str = "", least: int = 1, **more: Any
) -> forms.IntegerField:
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
    count = number_field("Number of words", "Drawn at random. You can veto any afterwards.")
    sounds = forms.FloatField(required=False, min_value=0, max_value=1)
    task = forms.ChoiceField(
        label="How people answer",
        choices={name: task.title for name, task in TASKS.items()},
        initial=Scale.name,
        widget=TaskSelect,
    )
    set_size = number_field("Items in a set", widget=_example(Task.usual_size))
    picks = number_field("Items to pick", widget=_example(1))
    scale_low = number_field(
        "Lowest point", least=-(10**6), max_value=10**6, widget=_example(Scale.scale_low)
    )
    scale_high = number_field(
        "Highest point", least=-(10**6), max_value=10**6, widget=_example(Scale.scale_high)
    )
    people = number_field("People", "Empty means enough for good scores. This sets no quota.")
    pages = number_field(
        "Pages per person", "On each dimension. Empty means up to 8 minutes in all."
    )
    rounds = number_field("Sets per item", "Empty means as many as those people can use.")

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
        task = TASKS.get(self.data.get("task", ""))
        option = _OPTIONS.get(name.rstrip("_0123456789"))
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
