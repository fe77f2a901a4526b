from django.urls import path, re_path

from sense_study.survey.pages import entry, media, questions, rights
from sense_study.survey.pages.visit import HOME

app_name = "survey"
urlpatterns = [
    re_path(f"^{HOME}$", questions.current),
    re_path(f"^{HOME}sound/$", media.sound),
    re_path(f"^{HOME}consent/$", rights.consent_copy),
    re_path(f"^{HOME}withdraw/$", rights.withdraw),
    path("<slug:slug>/", entry.start, name="start"),
    path("<slug:slug>/preview/", entry.preview, name="preview"),
]
