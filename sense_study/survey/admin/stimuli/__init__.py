"""Designing or composing a study, and reviewing its stimuli."""

from django.urls import path

from sense_study.survey.admin.stimuli import compose, listing, prompts
from sense_study.survey.admin.stimuli.form_study import design as form_study
from sense_study.survey.admin.stimuli.new import new, size
from sense_study.survey.admin.stimuli.review import review

app_name = "stimuli"
urlpatterns = [
    path("design/", new, name="new"),
    path("design/size/", size, name="size"),
    path("compose/", compose.compose, name="compose"),
    path("compose/items/", compose.items, name="compose_items"),
    path("compose/size/", compose.judgements, name="compose_size"),
    path("phonesthemes/design/", form_study, name="form_study"),
    path("studies/<slug:slug>/stimuli/", review, name="review"),
    path("studies/<slug:slug>/stimuli/questions/", listing.questions, name="questions"),
    path("studies/<slug:slug>/stimuli/items/", listing.items, name="items"),
    path("studies/<slug:slug>/stimuli/prompts/", prompts.edit, name="prompts"),
]
