"""The controls with which a researcher corrects how one file was read."""

import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django import forms
from django.core.files import File
from django.utils.datastructures import MultiValueDict

from predictor.models import Job
from predictor.previews import Correction, Kind, correction
from predictor.previews.checks import Findings
from predictor.sense.files.reading import Column, Reading
from predictor.sense.files.tables import name_key

COLUMNS_OFFERED = 240
"""Above the limit on dimensions, and within Django's on a form's fields."""
_END = r"([-+]?\d{1,9}(?:[.,]\d{1,9})?)"
_ENDS = re.compile(rf"{_END}(?:\s+|\s*(?:to|-|–|\.\.|;|, )\s*){_END}", re.IGNORECASE)


class ScaleField(forms.CharField):
    """
    >>> [ScaleField().clean(typed) for typed in ("1-7", "−3 to +3", "0 0,5", "-3 -1")]
    [(1.0, 7.0), (-3.0, 3.0), (0.0, 0.5), (-3.0, -1.0)]
    """

    def __init__(self, ends: Sequence[float] | None = None, **more: Any) -> None:
        shown = "{:.10g} to {:.10g}".format(*ends) if ends else ""
        widget = forms.TextInput({"placeholder": "Such as 1 to 7", "autocomplete": "off"})
        super().__init__(initial=shown, required=False, max_length=50, widget=widget, **more)

    def clean(self, value: Any) -> tuple[float, float] | None:
        if not (typed := super().clean(value).replace("−", "-")):
            return None
        if found := _ENDS.fullmatch(typed):
            low, high = (float(end.replace(",", ".")) for end in found.groups())
            if low < high:
                return low, high
        raise forms.ValidationError("Give both ends of the scale, the lower one first: 1 to 7.")


class RoleSelect(forms.Select):
    """Marks the roles that have a scale, so that the page offers one only for those."""

    def __init__(self, scaled: Collection[str]) -> None:
        super().__init__()
        self.scaled = scaled

    def create_option(self, name: str, value: Any, *args: Any, **more: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **more)
        option["attrs"]["data-scaled"] = value in self.scaled
        return option


class Controls(NamedTuple):
    role: forms.BoundField
    scale: forms.BoundField | None
    values: list[str]


class FileForm(forms.Form):
    file = forms.FileField(label="Use another file in its place", required=False)

    def __init__(
        self,
        job: Job,
        key: str,
        kind: Kind,
        found: Findings,
        data: Any = None,
        files: MultiValueDict | None = None,
    ) -> None:
        super().__init__(data, files, prefix=key)
        self.reading = reading = found.readings.get(key)
        self.kind, self.before = kind, correction(job, key)
        self.asked = found.options if key == found.asked_of else ()
        # With no reading there are no controls, so a correction that broke it must be forgotten.
        self.unsettled = key == found.asked_of or not (reading or found.asked_of)
        self.name = next(path.name for path in [job.upload(key)] if path)
        self.more = (
            kind.more(data, initial=self.before.more, prefix=f"{key}-more") if kind.more else None
        )
        self.offered: dict[int, Column] = {}
        self.beyond: list[Column] = []
        if reading:
            self._add_form_of_file(reading)
            self._add_columns(reading)

    def _add_form_of_file(self, reading: Reading) -> None:
        if reading.other_sheets:
            sheets = [(title, title) for title in [reading.sheet, *reading.other_sheets] if title]
            self.fields["sheet"] = forms.ChoiceField(choices=sheets, initial=reading.sheet)
        if self.kind.optional_header:
            self.fields["header"] = forms.BooleanField(
                label="Its first row is a header", initial=bool(reading.header_row), required=False
            )

    def _add_columns(self, reading: Reading) -> None:
        used = [column for column in reading.columns if column.role in self.kind.roles]
        choices = [("", "None of these" if len(self.kind.roles) > 2 else "Not used")]
        choices += self.kind.roles.items()
        names = reading.names if self.kind.roles and len(reading.names) > 1 else []
        for at, name in enumerate(names[:COLUMNS_OFFERED]):
            if not name:
                continue
            exact = [column for column in used if column.name.casefold() == name.casefold()]
            alike = [column for column in used if name_key(column.name) == name_key(name)]
            column = next(iter(exact or alike), Column(name, ""))
            used = [each for each in used if each is not column]
            self.offered[at] = Column(name, column.role, column.scale)
            self.fields[f"role{at}"] = forms.ChoiceField(
                label=name,
                choices=choices,
                initial=column.role,
                required=False,
                widget=RoleSelect(self.kind.scaled),
            )
            if self.kind.scaled:
                self.fields[f"scale{at}"] = ScaleField(column.scale, label=f"Scale of {name}")
        self.beyond = used if names else []
        if sum(column.role in self.kind.scaled for column in self.offered.values()) > 1:
            self.fields["scale"] = ScaleField(
                label="Or one scale for every column", help_text="It replaces all of those above."
            )

    def general(self) -> list[forms.BoundField]:
        own = [self[name] for name in ("sheet", "header") if name in self.fields]
        return own + list(self.more or ())

    def columns(self) -> list[Controls]:
        rows = self.reading.first_rows[bool(self.reading.header_row) :] if self.reading else []
        return [
            Controls(
                self[f"role{at}"],
                self[f"scale{at}"] if self.kind.scaled else None,
                [cell for _, cells in rows for cell in cells[at : at + 1] if cell][-3:],
            )
            for at in self.offered
        ]

    def is_valid(self) -> bool:
        return all([super().is_valid(), not self.more or self.more.is_valid()])

    def has_news(self) -> bool:
        return self.unsettled or self.has_changed() or bool(self.more and self.more.has_changed())

    @property
    def replacement(self) -> File | None:
        return self.cleaned_data["file"]

    def clean(self) -> None:
        if self.errors or (self.more and self.more.errors):
            return
        data, changed = self.cleaned_data, set(self.changed_data)
        self.said = Correction(more=self.more.cleaned_data if self.more else {})
        # What she said of one file, sheet or header does not hold for another.
        if self.replacement:
            return
        self.said.sheet = data.get("sheet")
        if "sheet" in changed:
            return
        self.said.header = (
            data.get("header") if "header" in {*changed, *self.asked} else self.before.header
        )
        if "header" not in changed:
            self.said.columns = self._assignment() + self.beyond
            for role in self.kind.needed:
                had = any(column.role == role for column in self.offered.values())
                if had and not self.said.named(role):  # or its reader would choose again
                    self.add_error(
                        None, f"Choose at least one column of {self.kind.roles[role].lower()}."
                    )

    def _assignment(self) -> list[Column]:
        data, columns = self.cleaned_data, []
        given = [
            role for at, was in self.offered.items() if (role := data[f"role{at}"]) != was.role
        ]
        for at, was in self.offered.items():
            role = data[f"role{at}"]
            if role and role not in self.kind.several:
                if role == was.role and role in given:
                    continue  # She has given its role to another column.
                if given.count(role) > 1:
                    self.add_error(f"role{at}", "Only one column can be this.")
            if role:
                scale = role in self.kind.scaled and (data.get("scale") or data[f"scale{at}"])
                columns.append(Column(was.name, role, scale or None))
        return columns
