from itertools import groupby

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from sense_study.survey.models.study import Study

ADULT = 18


def _tag(line: str) -> str:
    if line.startswith("#"):
        return "h2"
    return "ul" if line.startswith(("- ", "* ", "•")) else "p" if line else ""


def _block(tag: str, lines: list[str]) -> SafeString:
    if tag == "ul":
        items = format_html_join("", "<li>{}</li>", ([line[1:].strip()] for line in lines))
        return format_html("<ul>{}</ul>", items)
    if tag == "h2":
        return format_html_join("", "<h2>{}</h2>", ([line.lstrip("# ")] for line in lines))
    return format_html("<p>{}</p>", format_html_join(mark_safe("<br>"), "{}", zip(lines)))


class ConsentVersion(models.Model):
    """Appended, never edited. The highest number is the one that new participants see."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="consents")
    number = models.PositiveIntegerField()
    text = models.TextField(help_text="Start a line with # for a heading.")
    protocol_number = models.CharField(max_length=100)
    researcher_contact = models.CharField(max_length=300)
    ethics_contact = models.CharField(max_length=300)
    approval_expires = models.DateField(
        null=True, blank=True, help_text="Enrolment stops after this day."
    )
    minimum_age = models.PositiveSmallIntegerField(
        default=ADULT, validators=[MinValueValidator(1), MaxValueValidator(120)]
    )
    timed_for = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The estimate in minutes that her own timing overruled."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_per_number")]

    @property
    def expired(self) -> bool:
        return self.approval_expires is not None and self.approval_expires < timezone.localdate()

    @property
    def stated_age(self) -> int:
        """Release 0.1.0 could store 0, and then asked people to confirm 18."""
        return self.minimum_age or ADULT

    @property
    def html(self) -> SafeString:
        """The text as headings, lists and paragraphs. Any HTML in it stays text."""
        runs = groupby(map(str.strip, self.text.splitlines()), _tag)
        return format_html_join("\n", "{}", ([_block(tag, list(run))] for tag, run in runs if tag))
