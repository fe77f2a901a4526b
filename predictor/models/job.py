import uuid
from datetime import timedelta
from pathlib import Path
from typing import TypedDict

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from predictor.sense.files.home import home


class Result(TypedDict, total=False):
    """What a finished job's page shows. A job with a page of its own adds what that needs."""

    message: str
    files: list[str]
    """Downloads, by their names in the job's folder."""
    url: str
    link_text: str
    redirect: bool
    """Whether to go straight to `url`."""


class Job(models.Model):
    """Slow work. This row is the truth about it; a broker's message is only a nudge."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        WAITING = "waiting", "Waiting for its parts"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"
        REMOVED = "removed"

    class Lane(models.TextChoices):
        """Each lane has its own worker, so an export never waits behind training."""

        QUICK = "quick"
        LONG = "long"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    title = models.CharField(max_length=300)
    work = models.CharField(max_length=200)
    params = models.JSONField(default=dict)
    lane = models.CharField(max_length=10, choices=Lane, default=Lane.QUICK)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    scope = models.CharField(
        max_length=100, blank=True, db_index=True, help_text="What it is about, such as a study."
    )
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts")
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    part = models.CharField(max_length=120, blank=True, help_text="Its name among the parts.")
    personal = models.BooleanField(
        default=False, help_text="Its files expire, and stay out of backups."
    )
    attempt = models.PositiveIntegerField(default=0)
    crashes = models.PositiveSmallIntegerField(default=0)
    stage = models.CharField(max_length=300, blank=True)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)
    seconds_left = models.FloatField(null=True)
    checkpoint = models.JSONField(default=dict)
    result = models.JSONField(default=dict)
    error = models.TextField(blank=True, help_text="Why it failed, or was removed.")
    created_at = models.DateTimeField(default=timezone.now)
    not_before = models.DateTimeField(null=True, help_text="It stays in the queue until then.")
    heartbeat_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    ACTIVE = (State.QUEUED, State.RUNNING, State.WAITING)
    STOPPED = (State.FAILED, State.CANCELLED)

    class Meta:
        ordering = ["-created_at"]

    @classmethod
    def due(cls) -> models.QuerySet["Job"]:
        """The queued jobs that may start now."""
        return cls.objects.filter(state=cls.State.QUEUED).exclude(not_before__gt=timezone.now())

    def get_absolute_url(self) -> str:
        return reverse("jobs:detail", args=[self.pk])

    @property
    def folder(self) -> Path:
        """Its uploads, checkpoints and results."""
        return home() / "jobs" / str(self.pk)

    @property
    def uploads(self) -> Path:
        return self.folder / "uploads"

    def upload(self, key: str) -> Path | None:
        return next((self.uploads / key).glob("*"), None)

    @property
    def active(self) -> bool:
        return self.state in self.ACTIVE


class Worker(models.Model):
    """A worker process's sign of life."""

    SILENT_AFTER = timedelta(seconds=30)

    name = models.CharField(max_length=200, primary_key=True)
    lane = models.CharField(max_length=10, choices=Job.Lane)
    heartbeat_at = models.DateTimeField()

    @classmethod
    def silent_lanes(cls) -> set[str]:
        """The lanes that no living worker serves."""
        alive = cls.objects.filter(heartbeat_at__gt=timezone.now() - cls.SILENT_AFTER)
        return set(Job.Lane.values) - set(alive.values_list("lane", flat=True))
