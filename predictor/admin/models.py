"""Stored models: comparing them, training another, and rating words with one."""

from datetime import datetime
from uuid import UUID

from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path, re_path

from predictor.admin.deleting import delete
from predictor.admin.jobs import visible_jobs
from predictor.admin.model_forms import ScoreForm, TrainForm
from predictor.admin.page import page, researcher, start, unless
from predictor.admin.preview import start_preview
from predictor.admin.refusals import stored_or_404
from predictor.models import Job
from predictor.sense.installed import why_no_torch
from predictor.sense.modalities import label
from predictor.sense.models import report as model_report
from predictor.sense.models.store import DEFAULT_MODEL, MODELS, list_models, why_no_rating
from predictor.work.models import check_training, check_words, rate_words, read_chunk

PROFILES_PER_PAGE = 32
"""Divides a chunk of ratings, so that a page reads one file."""


@researcher
def model_list(request: HttpRequest) -> HttpResponse:
    models = [model_report.summary(card) for card in list_models()]
    context = {"models": models, "default": DEFAULT_MODEL, "unreadable": MODELS.unreadable()}
    return page(request, "admin/models/list.html", "Models", **context)


@researcher
def detail(request: HttpRequest, name: str) -> HttpResponse:
    card = stored_or_404(MODELS, name)
    shown = {
        "model": model_report.summary(card),
        "created": datetime.fromisoformat(card["created"]),
    }
    if "learned" in card:
        return page(request, "admin/models/learned.html", f"Model: {name}", **shown)
    return page(
        request,
        "admin/models/trained.html",
        f"Model: {name}",
        tables=model_report.result_tables(card),
        comparison=model_report.comparison(card, list_models()),
        **shown,
    )


@researcher
def figure(request: HttpRequest, name: str, file: str) -> FileResponse:
    path = MODELS.folder(stored_or_404(MODELS, name)["name"]) / file
    if not path.is_file():
        raise Http404
    return FileResponse(path.open("rb"), filename=f"{name}-{file}")


@researcher
@unless(why_no_torch)
def train(request: HttpRequest) -> HttpResponse:
    form = TrainForm(request.POST, request.FILES) if request.method == "POST" else TrainForm()
    if not form.is_valid():
        return page(request, "admin/models/train.html", "Train a model", form=form)
    data = form.cleaned_data
    compared = {f"compare-{n}": file for n, file in enumerate(data["compare"])}
    params = {key: data[key] for key in ("recipe", "name", "language", "encoder")}
    params |= {"seed": data["seed"] or 0, "compared": len(compared)}
    params["layout"] = {"columns": data["columns"]}
    uploads = {"norms": data["norms"], "vectors": data["vectors"], **compared}
    return start_preview(request, check_training, f"Train {data['name']}", params, uploads)


@researcher
@unless(why_no_rating)
def score(request: HttpRequest) -> HttpResponse:
    initial = {"model": request.GET.get("model", DEFAULT_MODEL)}
    form = ScoreForm(request.POST or None, request.FILES or None, initial=initial)
    if not form.is_valid():
        return page(request, "admin/models/score.html", "Rate words", form=form)
    params = {"model": form.cleaned_data["model"]}
    title = f"Rate words with {params['model']}"
    if typed := form.typed_list():
        return start(request, rate_words, title, params, uploads={"words": typed})
    return start_preview(request, check_words, title, params, {"words": form.table()})


@researcher
def ratings(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = get_object_or_404(
        visible_jobs(request), pk=pk, work=rate_words.name, state=Job.State.DONE
    )
    result = job.result
    rows = Paginator(range(result["words"]), PROFILES_PER_PAGE).get_page(request.GET.get("page"))
    number, first = divmod(rows[0], result["chunk"])
    labels = [label(name) for name in result["dimensions"]]
    profiles = [
        (word, [] if None in values else list(zip(labels, values, strict=True)))
        for word, *values in read_chunk(job.folder, number)[first : first + len(rows)]
    ]
    return page(
        request, "admin/models/ratings.html", "Ratings", job=job, rows=rows, profiles=profiles
    )


app_name = "models"
urlpatterns = [
    path("", model_list, name="list"),
    path("train/", train, name="train"),
    path("score/", score, name="score"),
    path("score/<uuid:pk>/", ratings, name="ratings"),
    path("model/<str:name>/", detail, name="detail"),
    path("model/<str:name>/delete/", delete, {"store": MODELS}, name="delete"),
    re_path(r"^model/(?P<name>[^/]+)/(?P<file>errors\.(?:svg|pdf))$", figure, name="figure"),
]
