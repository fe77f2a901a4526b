from __future__ import annotations

import secrets
from typing import Any, NamedTuple

from django.db import models
from django.utils.crypto import get_random_string

from predictor.models import Question
from sense_study.survey.models.consent import ConsentVersion
from sense_study.survey.models.study import Study


def new_response_id() -> str:
    return f"R_{get_random_string(15)}"


def new_token() -> str:
    return secrets.token_urlsafe(18)


class ParticipantQuerySet(models.QuerySet["Participant"]):
    def people(self, simulated: bool = False) -> ParticipantQuerySet:
        """Real and imported people, or else simulated ones: never both, and never previews."""
        kind = Participant.Kind
        return self.filter(kind__in=[kind.SIMULATED] if simulated else [kind.REAL, kind.IMPORTED])

    def finished(self) -> ParticipantQuerySet:
        return self.filter(finished=True, withdrawn_at=None)

    def usable(self) -> ParticipantQuerySet:
        """The one inclusion rule, for the balancer, the dashboard, statistics and exports."""
        return self.finished().filter(excluded_reason="", beyond_quota=False)

    def beyond_quota(self) -> ParticipantQuerySet:
        """Those who would be usable if the quota had room for them."""
        return self.finished().filter(excluded_reason="", beyond_quota=True)


class Participant(models.Model):
    """Someone who consented. Declining stores nothing."""

    class Kind(models.TextChoices):
        REAL = "real"
        PREVIEW = "preview"
        SIMULATED = "simulated"
        IMPORTED = "imported"
        ARRIVING = "arriving"  # part of an import that is not whole yet

    study = models.ForeignKey(Study, models.PROTECT, related_name="participants")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.REAL)
    response_id = models.CharField(
        max_length=100, default=new_response_id, help_text="Their name in the admin and in files."
    )
    token = models.CharField(
        max_length=40, unique=True, default=new_token, help_text="The secret in their own link."
    )
    resume_token = models.CharField(
        max_length=40,
        unique=True,
        null=True,
        help_text="For whoever returns with the recruiter id alone. It cannot erase anything.",
    )
    consent = models.ForeignKey(ConsentVersion, models.PROTECT, null=True)
    consented_at = models.DateTimeField(null=True, help_text="An import may lack any time.")
    last_seen_at = models.DateTimeField(null=True)
    answered = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="Pages answered on our own survey."
    )
    hold = models.CharField(
        max_length=10, blank=True, default="", db_default="", help_text="Active, idle or released."
    )
    sound_checks = models.CharField(
        max_length=10, blank=True, default="", db_default="", help_text="Each right + or wrong -."
    )
    played = models.PositiveIntegerField(
        default=0, db_default=0, help_text="A bit for each sound of their page that they fetched."
    )
    completion_code = models.CharField(max_length=20, blank=True, default="", db_default="")
    finished = models.BooleanField(default=False)
    finished_at = models.DateTimeField(null=True)
    duration_seconds = models.PositiveIntegerField(null=True)
    withdrawn_at = models.DateTimeField(null=True)
    background = models.JSONField(default=dict, help_text="Question to answer.")
    flag_speeding = models.BooleanField(default=False)
    flag_same_positions = models.BooleanField(default=False)
    failed_checks = models.PositiveSmallIntegerField(default=0)
    excluded_reason = models.CharField(max_length=300, blank=True)
    beyond_quota = models.BooleanField(
        default=False, db_default=False, help_text="They finished once the quota was met."
    )

    objects = ParticipantQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "response_id"], name="one_response_id")
        ]
        indexes = [models.Index(fields=["study", "hold", "last_seen_at"], name="held_places")]

    def __str__(self) -> str:
        return self.response_id


class Answer(NamedTuple):
    """The fields of an answered `Trial`."""

    question: Any  # its id, or None for an attention check
    order: str
    picks: int
    response_ms: int | None


def options_in(order: str) -> list[int]:
    return list(map(int, order.split(",")))


class Trial(models.Model):
    """One page given to one person. It is answered once `picks` is set."""

    participant = models.ForeignKey(Participant, models.PROTECT, related_name="trials")
    position = models.PositiveSmallIntegerField(help_text="From 0, in the order shown.")
    question = models.ForeignKey(
        Question, models.PROTECT, null=True, help_text="Empty for an attention check."
    )
    order = models.CharField(
        max_length=60, blank=True, help_text="Option indexes as shown, such as 3,0,5; or unknown."
    )
    picks = models.PositiveIntegerField(null=True, help_text="The answer, as its task stores it.")
    answered_at = models.DateTimeField(null=True)
    response_ms = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["participant", "position"], name="one_trial_per_page")
        ]


class RecruiterId(models.Model):
    """Kept apart from the answers, because it identifies a person."""

    study = models.ForeignKey(Study, models.PROTECT)
    participant = models.OneToOneField(Participant, models.CASCADE, related_name="recruiter_id")
    value = models.CharField(max_length=100)
    odd = models.BooleanField(default=False, help_text="It does not look like the recruiter's ids.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "value"], name="one_run_each")]
