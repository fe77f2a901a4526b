"""Pages that go past the paper: phonesthemes, a comparison of models, and power."""

from django.urls import path

from analysis.admin.explore import compare, learn, phonesthemes
from analysis.admin.planning import power

app_name = "explore"
urlpatterns = [
    path("phonesthemes/", phonesthemes.search, name="phonesthemes"),
    path("power/", power.plan, name="power"),
    path("studies/<slug:slug>/compare/", compare.compare, name="compare"),
    path("studies/<slug:slug>/learn/", learn.learn, name="learn"),
]
