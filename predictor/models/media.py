from pathlib import Path

from django.db import models

from predictor.models.stimuli import StimulusSet
from predictor.sense.files.home import home

ADDRESS = "/media/"


def media_folder() -> Path:
    return home() / "media"


class MediaFile(models.Model):
    """The stored file for a name that items use. A name without one is missing."""

    stimuli = models.ForeignKey(StimulusSet, models.CASCADE, related_name="media")
    kind = models.CharField(max_length=10, help_text="The item's field: sound or picture.")
    name = models.TextField(help_text="As the item has it.")
    file = models.CharField(max_length=40, help_text="Random, so that it gives nothing away.")
    source_sha256 = models.CharField(
        max_length=64, default="", help_text="Of the file as it was given."
    )
    sha256 = models.CharField(max_length=64, default="", help_text="Of the file as it is served.")
    seconds = models.FloatField(default=0)
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)
    levelled = models.BooleanField(default=False, help_text="Brought to the voice's loudness.")

    voice = models.TextField(blank=True, help_text="The voice that spoke it, if it is synthetic.")
    method = models.TextField(blank=True, help_text="The program, voice and level, for a paper.")
    guessed = models.TextField(blank=True, help_text="The IPA that the spelling gave.")
    respelling = models.TextField(blank=True, help_text="The researcher's correction, as typed.")
    phonemes = models.TextField(blank=True, help_text="The IPA that was spoken.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stimuli", "kind", "name"], name="one_file_per_name")
        ]

    @property
    def path(self) -> Path:
        return media_folder() / self.file

    @property
    def address(self) -> str:
        return ADDRESS + self.file
