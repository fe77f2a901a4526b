from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac

from sense_study.survey.models.study import Study


class Tally(models.Model):
    """Running counts for the balancer, so that a consent never reads the study's answers."""

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True)
    usable = models.PositiveIntegerField(default=0)
    counts = models.BinaryField(
        help_text="People, by standing and question: compressed 32-bit integers."
    )


class SpentId(models.Model):
    """A keyed hash of a recruiter id that has withdrawn or been credited, to refuse a repeat."""

    study = models.ForeignKey(Study, models.CASCADE)
    digest = models.CharField(max_length=64, primary_key=True)


def keyed_hash(purpose: str, study: Study, text: str) -> str:
    return salted_hmac(purpose, f"{study.pk}:{text}", algorithm="sha256").hexdigest()


class Credit(models.Model):
    """SONA credit still owed. The row goes when SONA grants it or a researcher dismisses it."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="credits")
    survey_code = models.CharField(max_length=100)
    attempts = models.PositiveIntegerField(default=0)
    error = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    due_at = models.DateTimeField(default=timezone.now, help_text="When to ask SONA next.")

    class Meta:
        ordering = ["created_at"]
        constraints = [models.UniqueConstraint(fields=["study", "survey_code"], name="one_credit")]
