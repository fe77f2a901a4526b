"""The preview's form, in which the researcher says which column of her trials is which."""

from collections.abc import Iterator
from typing import Any

from django import forms

from analysis.formats.trials.roles import DEFAULT_DIMENSION, ROLES, Told, roles_given
from predictor.admin.refusals import refusal_on
from predictor.sense.limits import MAX_WORD_LENGTH


class ColumnsForm(forms.Form):
    scale_low = forms.IntegerField(label="Lowest point of the scale", required=False)
    scale_high = forms.IntegerField(
        label="Highest point of the scale",
        required=False,
        help_text="Only for ratings. Left empty, the ends are those of the ratings given.",
    )
    dimension = forms.CharField(
        label="What was judged",
        required=False,
        max_length=MAX_WORD_LENGTH,
        help_text=f"Such as size, if no column says. Otherwise it is called “{DEFAULT_DIMENSION}”.",
    )

    def __init__(
        self, data: Any, columns: list[list[Any]], before: Told, open_roles: list[str]
    ) -> None:
        """`columns` has each one's name, role and first values. `open_roles` were asked about."""
        ends = dict(zip(("scale_low", "scale_high"), before.scale or (), strict=False))
        super().__init__(data, initial=ends | {"dimension": before.dimension})
        self.columns = columns
        self.spoken_for = {*open_roles, *(role for _, role, _ in columns if role)}
        self.spoken_for |= {role for role, name in before.columns.items() if not name}
        choices = [("", "None of these"), *ROLES.items()]
        for at, (name, role, _) in enumerate(columns):
            self.fields[f"column{at}"] = forms.ChoiceField(
                label=name, choices=choices, initial=role, required=False
            )

    def rows(self) -> Iterator[tuple[forms.BoundField, list[str]]]:
        return ((self[f"column{at}"], values) for at, (_, _, values) in enumerate(self.columns))

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        ends = [end for end in (data["scale_low"], data["scale_high"]) if end is not None]
        if len(ends) == 1:
            self.add_error("scale_high", "Give both ends of the scale, or neither.")
        roles = [(data[f"column{at}"], name) for at, (name, _, _) in enumerate(self.columns)]
        roles += [(role, "") for role in sorted(self.spoken_for - {role for role, _ in roles})]
        with refusal_on(self, None):
            given = roles_given(f"{role}={name}" for role, name in roles if role)
            self.told = Told(given, ends or None, data["dimension"])
