"""Designing a study, and reviewing its words."""

from django.urls import path

from sense_study.survey.admin.stimuli.form_study import design as form_study
from sense_study.survey.admin.stimuli.new import new, size
from sense_study.survey.admin.stimuli.review import questions, review

app_name = "stimuli"
urlpatterns = [
    path("design/", new, name="new"),
    path("design/size/", size, name="size"),
    path("phonesthemes/design/", form_study, name="form_study"),
    path("studies/<slug:slug>/stimuli/", review, name="review"),
    path("studies/<slug:slug>/stimuli/questions/", questions, name="questions"),
]
