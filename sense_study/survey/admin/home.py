"""The home page and the list of studies."""

from django.http import HttpRequest, HttpResponse

from predictor.admin.page import page, researcher
from sense_study.survey.admin.tabs import paged
from sense_study.survey.running.turnout import with_counts
from sense_study.survey.studies.access import Actor

RECENT = 5


@researcher
def home(request: HttpRequest) -> HttpResponse:
    recent = with_counts(Actor.of(request.user).studies().order_by("-pk")[:RECENT])
    current = recent[0][0] if recent else None
    title = "What do made-up words feel like?"
    return page(request, "admin/home.html", title, studies=recent, current=current)


@researcher
def study_list(request: HttpRequest) -> HttpResponse:
    rows = paged(request, Actor.of(request.user).studies().order_by("-pk"))
    return page(request, "admin/study/list.html", "Studies", rows=rows, studies=with_counts(rows))
