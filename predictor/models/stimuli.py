from django.db import models

from predictor.sense.limits import MAX_WORD_LENGTH
from predictor.sense.questions import CHOOSE, TASKS, Task
from predictor.sense.questions.design import ROLES


class StimulusSet(models.Model):
    provenance = models.JSONField(default=dict, help_text="Inputs' hashes, parameters and seed.")
    created_at = models.DateTimeField(auto_now_add=True)
    task_name = models.CharField(max_length=20, default=CHOOSE.name)
    variables = models.JSONField(default=list, help_text="The names of its variables, in order.")
    task_settings = models.JSONField(default=dict, help_text="Such as the ends of a scale.")
    show_spelling = models.BooleanField(default=False, help_text="Beside a sound or a picture.")

    @property
    def task(self) -> Task:
        return TASKS[self.task_name](**self.task_settings)

    def has_words_to_model(self) -> bool:
        """A model sees neither pictures nor cues."""
        return self.items.filter(picture="").exists() and self.questions.filter(cue="").exists()


class Item(models.Model):
    """What is judged, or is a cue. Options and questions name it by its word."""

    stimuli = models.ForeignKey(StimulusSet, models.CASCADE, related_name="items")
    word = models.CharField(max_length=MAX_WORD_LENGTH)
    sound = models.CharField(max_length=255, blank=True, help_text="As the researcher named it.")
    picture = models.CharField(max_length=255, blank=True)
    variables = models.JSONField(default=dict, help_text="Seed word, OLD20, voicing and the like.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stimuli", "word"], name="one_item_per_word")
        ]


class Question(models.Model):
    stimuli = models.ForeignKey(StimulusSet, models.CASCADE, related_name="questions")
    position = models.PositiveIntegerField()
    tag = models.CharField(max_length=100, help_text="Its name in files, such as Q3.1.")
    modality = models.CharField(max_length=100)
    prompt = models.TextField()
    picks = models.PositiveSmallIntegerField(help_text="How many options to choose.")
    cue = models.CharField(max_length=MAX_WORD_LENGTH, blank=True, help_text="An item's word.")
    labels = models.TextField(blank=True, help_text="Such as: spiky | round")

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["stimuli", "tag"], name="one_tag_per_set")]


class Option(models.Model):
    question = models.ForeignKey(Question, models.CASCADE, related_name="options")
    index = models.PositiveSmallIntegerField(help_text="From 0, in the order of the design.")
    word = models.CharField(max_length=MAX_WORD_LENGTH)
    role = models.CharField(
        max_length=10, blank=True, choices={role: role.capitalize() for role in ROLES}
    )
    rating = models.FloatField(null=True, help_text="A model's, on the question's modality.")
    details = models.JSONField(
        default=dict, help_text="Variables that differ between the item's questions."
    )

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(fields=["question", "index"], name="one_option_per_index")
        ]


class NgramRating(models.Model):
    """Stored with the stimuli, so that the sublexical analysis needs no encoder."""

    stimuli = models.ForeignKey(StimulusSet, models.CASCADE, related_name="ngram_ratings")
    ngram = models.CharField(max_length=4)
    ratings = models.JSONField(help_text="Modality to rating.")
