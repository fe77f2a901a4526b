"""Changing a study's settings, from the admin or the command line."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db import models, transaction

from predictor.sense.limits import MAX_PAGES
from sense_study.survey.models import Participant, Study
from sense_study.survey.models.study import RULES
from sense_study.survey.recruitment.recruiters import setup_problems
from sense_study.survey.running.content import questions_per_dimension
from sense_study.survey.running.holds import recently_seen
from sense_study.survey.running.places import quota_changed
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.creating import FROZEN_SETTINGS
from sense_study.survey.studies.merging import SEEN, merge

# Anyone who has these can claim payment or credit, so viewers are not shown them.
SECRET = ("completion_url", "completion_code", "no_consent_url", "failed_checks_url")
GROUPS = {
    "What participants see": (
        *("title", "instructions", "questions_per_participant", "in_blocks"),
        *("attention_checks", "background_questions", "debrief"),
    ),
    "Recruitment": ("quota", "hold_minutes", "recruiter", *SECRET, "credit_without_finishing"),
    "Exclusion rules": RULES,
}
SETTINGS = [name for names in GROUPS.values() for name in names]
MAX_ATTENTION_CHECKS = 5


def _form_field(field: models.Field, **options: Any) -> forms.Field | None:
    if isinstance(field, models.URLField):
        options["assume_scheme"] = "https"
    return field.formfield(**options)


class SettingsForm(forms.ModelForm):
    class Meta:
        model = Study
        formfield_callback = _form_field
        fields = SETTINGS
        widgets = dict.fromkeys(
            ("instructions", "debrief", "background_questions"), forms.Textarea({"rows": 4})
        )
        labels = {
            "questions_per_participant": "Questions per person",
            "hold_minutes": "Minutes that a place is held",
            "completion_url": "Completion URL",
            "no_consent_url": "URL for people who decline",
            "failed_checks_url": "URL for people who fail the checks",
            "speeding_ms": "Speeding limit",
            "exclude_speeders": "Exclude people flagged for speeding",
            "exclude_same_positions": "Exclude people who keep picking the same positions",
            "exclude_after_failed_checks": "Failed checks that exclude",
        }
        help_texts = {
            "questions_per_participant": "How many pages one person answers on each dimension.",
            "attention_checks": "Extra pages that say which answer to give. To reject someone "
            "from a study of five minutes or more, Prolific asks for two failed checks.",
        }

    def __init__(self, data: Any, study: Study, can_edit: bool = True) -> None:
        super().__init__(data, instance=study)
        for name, field in self.fields.items():
            field.disabled = not can_edit or (study.frozen and name in FROZEN_SETTINGS)
        if not can_edit:
            self.fields = {name: f for name, f in self.fields.items() if name not in SECRET}
        merge(self)

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (title, [self[name] for name in names if name in self.fields])
            for title, names in GROUPS.items()
        ]

    def _check_range(self, name: str, low: int, high: int, why: str = "") -> None:
        value = self.cleaned_data.get(name)
        if value is not None and not self.fields[name].disabled and not low <= value <= high:
            self.add_error(name, why or f"Enter a number from {low} to {high:,}.")

    def clean(self) -> None:
        study, checks = self.instance, self.cleaned_data.get("attention_checks", 0)
        most = min(max(questions_per_dimension(study).values()), MAX_PAGES)
        self._check_range("questions_per_participant", 1, most)
        self._check_range("attention_checks", 0, MAX_ATTENTION_CHECKS)
        self._check_range("quota", 1, 1_000_000)
        self._check_range("hold_minutes", 1, 24 * 60)
        why = "Leave it empty, or enter a number from 1 to the number of attention checks."
        self._check_range("exclude_after_failed_checks", 1, checks, why)


def _describe(study: Study, name: str) -> str:
    """Text is left out of the audit log: it may be long, or a secret."""
    value, label = getattr(study, name), name.replace("_", " ")
    return label if isinstance(value, str) else f"{label} to {'none' if value is None else value}"


def _can_be_finished(study: Study) -> bool:
    """Whether anyone may yet reach the last page, and need the way back to their recruiter."""
    if study.state != Study.State.CLOSED:
        return study.frozen
    begun = recently_seen(study).filter(kind=Participant.Kind.REAL, finished=False)
    return begun.filter(withdrawn_at=None).exists() or study.credits.exists()


@transaction.atomic
def change_settings(study: Study, actor: Actor, data: Mapping[str, Any]) -> SettingsForm:
    """Saves all of the settings, unless the form that it returns has errors."""
    study.lock()
    in_use, form = _can_be_finished(study), SettingsForm(data, study)
    if form.is_valid() and in_use:
        for problem in setup_problems(study):
            form.add_error(None, problem)
    if form.errors:
        study.refresh_from_db()  # validation has written the values on it
    elif changed := [name for name in form.changed_data if name != SEEN]:
        study.settled = True
        study.save(update_fields=[*changed, "settled"])
        quota_changed(study)
        audit(study, actor, "changed settings", ", ".join(_describe(study, n) for n in changed))
    return form
