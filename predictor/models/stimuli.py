from django.db import models

from predictor.sense.limits import MAX_WORD_LENGTH
from predictor.sense.questions import CHOOSE, TASKS, Task
from predictor.sense.questions.design import ROLES


class StimulusSet(models.Model):
    provenance = models.JSONField(default=dict, help_text="Inputs' hashes, parameters and seed.")
    created_at = models.DateTimeField(auto_now_add=True)
    task_name = models.CharField(max_length=20, default=CHOOSE.name)

    @property
    def task(self) -> Task:
        return TASKS[self.task_name]


class Question(models.Model):
    stimuli = models.ForeignKey(StimulusSet, models.CASCADE, related_name="questions")
    position = models.PositiveSmallIntegerField()
    tag = models.CharField(max_length=100, help_text="Its name in files, such as Q3.1.")
    modality = models.CharField(max_length=100)
    prompt = models.TextField()
    picks = models.PositiveSmallIntegerField(help_text="Words to choose: its number of targets.")

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["stimuli", "tag"], name="one_tag_per_set")]


class Option(models.Model):
    question = models.ForeignKey(Question, models.CASCADE, related_name="options")
    index = models.PositiveSmallIntegerField(help_text="From 0, in the order of the design.")
    word = models.CharField(max_length=MAX_WORD_LENGTH)
    role = models.CharField(max_length=10, choices={role: role.capitalize() for role in ROLES})
    rating = models.FloatField(help_text="The model's rating on the question's modality.")
    details = models.JSONField(default=dict, help_text="Seed word, OLD20 and the like.")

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
