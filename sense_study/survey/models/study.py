from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from predictor.models import StimulusSet
from sense_study.survey.language.active import Wording
from sense_study.survey.language.codes import primary

RULES = ("speeding_ms", "exclude_speeders", "exclude_same_positions", "exclude_after_failed_checks")
PLANNED = ("hypothesis", "predictors", "expected_effect", "quota", *RULES)


class Study(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        PAUSED = "paused"
        CLOSED = "closed"

    class Recruiter(models.TextChoices):
        LINK = "link", "A plain link"
        PROLIFIC = "prolific", "Prolific"
        SONA = "sona", "SONA"
        CLOUDRESEARCH = "cloudresearch", "CloudResearch Connect"

    slug = models.SlugField(unique=True)
    title = models.CharField(max_length=200)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    is_demo = models.BooleanField(default=False)
    stimuli = models.OneToOneField(StimulusSet, models.PROTECT, related_name="study")
    questions_per_participant = models.PositiveSmallIntegerField(
        default=2, help_text="How many of each modality's questions one person answers."
    )
    in_blocks = models.BooleanField(
        "ask one dimension at a time",
        default=False,
        help_text="The dimensions come in random order. Otherwise all pages are mixed.",
    )
    instructions = models.TextField()
    debrief = models.TextField()
    language = models.CharField(
        max_length=35, default="en", help_text="The participants', as a BCP 47 code."
    )
    rewordings = models.JSONField(
        default=dict, help_text="The researcher's own texts, by language and then by key."
    )
    english_allowed = models.BooleanField(
        default=False, help_text="It may open with texts that nobody has translated."
    )

    quota = models.PositiveIntegerField(
        null=True, blank=True, help_text="Usable completions wanted. Empty means no limit."
    )
    hold_minutes = models.PositiveSmallIntegerField(
        default=30, help_text="How long an idle participant keeps their place."
    )

    recruiter = models.CharField(max_length=20, choices=Recruiter, default=Recruiter.LINK)
    completion_url = models.URLField(
        max_length=500, blank=True, help_text="Paste it from the recruiter's site."
    )
    no_consent_url = models.URLField(
        max_length=500, blank=True, help_text="Where to send someone who declines, if anywhere."
    )

    completion_code = models.CharField(
        max_length=100,
        blank=True,
        help_text="The recruiter's fixed code, if the completion link does not hold it.",
    )
    failed_checks_url = models.URLField(
        max_length=500,
        blank=True,
        help_text="Replaces the completion link for someone excluded by the attention checks.",
    )
    credit_without_finishing = models.BooleanField(
        default=False, help_text="Grant SONA credit to people who decline or withdraw, too."
    )

    attention_checks = models.PositiveSmallIntegerField(default=0)
    background_questions = models.TextField(
        blank=True,
        help_text="One per line. To offer answers, write: Question | first answer | second answer",
    )

    speeding_ms = models.PositiveIntegerField(
        default=1500, help_text="Flag people whose median answer takes fewer milliseconds."
    )
    exclude_speeders = models.BooleanField(default=False)
    exclude_same_positions = models.BooleanField(default=False)
    exclude_after_failed_checks = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Exclude people who fail this many attention checks."
    )

    hypothesis = models.TextField(blank=True)
    predictors = models.JSONField(
        default=list, help_text="Of the planned analysis. Empty means the design's own."
    )
    expected_effect = models.FloatField(
        null=True, help_text="The first predictor's correlation with an item's appeal."
    )
    fixed_plan = models.JSONField(
        null=True, help_text="The plan when the study opened, if nobody had answered by then."
    )

    created_at = models.DateTimeField(auto_now_add=True)
    opened_at = models.DateTimeField(null=True)

    settled = models.BooleanField(default=False, help_text="Someone has changed its settings.")
    imports = models.JSONField(default=list, help_text="What each file of responses held.")
    simulation = models.TextField(blank=True, help_text="The last simulation's settings.")

    class Meta:
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("study:dashboard", args=[self.slug])

    def lock(self) -> None:
        """Reload the row, and hold it until the transaction ends."""
        self.refresh_from_db(from_queryset=Study.objects.select_for_update(no_key=True))

    def present_plan(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in PLANNED}

    @property
    def wording(self) -> Wording:
        own = self.rewordings.get(primary(self.language), {})
        return Wording(self.language, frozenset(own.items()))

    @property
    def link(self) -> str:
        return f"{settings.SENSE_BASE_URL}/s/{self.slug}/"

    @property
    def frozen(self) -> bool:
        """Whether real people may have seen it, so that its stimuli and rules cannot change."""
        return self.state != self.State.DRAFT

    def may_have_been_seen(self) -> bool:
        """By real people: here, or elsewhere if their answers were imported."""
        return self.frozen or self.participants.people().exists()

    @property
    def job_scope(self) -> str:
        return f"study:{self.pk}"


class Membership(models.Model):
    class Role(models.IntegerChoices):
        VIEWER = 1
        EDITOR = 2
        OWNER = 3

    study = models.ForeignKey(Study, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="one_role_each")]
