"""Pools of nonce words: making one, its funnel, and why a word was rejected."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_POST

from predictor.admin.deleting import delete
from predictor.admin.page import page, researcher, start, unless
from predictor.admin.pool_forms import PoolForm
from predictor.admin.preview import start_preview
from predictor.admin.refusals import refusal_as_message, stored_or_404
from predictor.sense.errors import SenseError
from predictor.sense.modalities import label
from predictor.sense.models.card import MANY, language_in
from predictor.sense.models.store import MODELS, why_no_rating
from predictor.sense.nonces.verdicts import asked_word, funnel, unchecked_note
from predictor.sense.pools.store import POOLS, SHIPPED_POOL, recorded
from predictor.sense.words.languages import LANGUAGES, language_of
from predictor.work.pools import check_lists, check_word, write_pool


@researcher
def pool_list(request: HttpRequest) -> HttpResponse:
    pools = [{**pool, "spoken": language_of(pool).name} for pool in POOLS.readable().values()]
    unreadable = POOLS.unreadable()
    return page(request, "admin/pools/list.html", "Pools", pools=pools, unreadable=unreadable)


@researcher
@unless(why_no_rating)
def new(request: HttpRequest) -> HttpResponse:
    initial = {}
    if card := MODELS.readable().get(request.GET.get("model", "")):
        initial = {"name": card["name"], "model": card["name"]}
        if (code := language_in(card)) != MANY:
            initial |= {"words_from": SHIPPED_POOL} if code == "en" else {"language": code}
    form = PoolForm(request.POST or None, request.FILES or None, initial=initial)
    if not form.is_valid():
        return page(request, "admin/pools/new.html", "Make a pool", form=form)
    params = dict(form.cleaned_data)
    uploads = {key: params.pop(key) for key in form.UPLOADS}
    title = f"Make the pool {params['name']}"
    return start_preview(request, check_lists, title, params, uploads)


@researcher
def detail(request: HttpRequest, name: str) -> HttpResponse:
    from predictor.sense.selection.supply import stored_supply

    pool = stored_or_404(POOLS, name)
    asked: dict[str, Any] = {}
    if text := request.GET.get("word", "").strip():
        try:
            asked = {"word": asked_word(text), "answer": recorded(name, asked_word(text))}
        except SenseError as error:
            asked = {"error": error}
    giveaways, questions = pool.get("giveaways", {}), {}
    with refusal_as_message(request):
        questions = stored_supply(name)
    return page(
        request,
        "admin/pools/detail.html",
        f"Pool: {name}",
        name=name,
        pool=pool,
        language=language_of(pool),
        installed=language_of(pool).code in LANGUAGES,
        unchecked=unchecked_note(pool),
        funnel=funnel(pool) if "funnel" in pool else [],
        dimensions=[
            (label(d), questions.get(d), giveaways.get(d), best) for d, best in pool["best"].items()
        ],
        asked=asked,
    )


@researcher
@require_POST
def check(request: HttpRequest, name: str) -> HttpResponse:
    stored_or_404(POOLS, name)
    with refusal_as_message(request):
        word = asked_word(request.POST.get("word", ""))
        return start(request, check_word, f"Check “{word}”", {"name": name, "word": word})
    return redirect("pools:detail", name)


@researcher
@require_POST
def download(request: HttpRequest, name: str) -> HttpResponse:
    stored_or_404(POOLS, name)
    return start(request, write_pool, f"Download the pool {name}", {"name": name})


app_name = "pools"
urlpatterns = [
    path("", pool_list, name="list"),
    path("new", new, name="new"),
    path("<str:name>/", detail, name="detail"),
    path("<str:name>/check/", check, name="check"),
    path("<str:name>/download/", download, name="download"),
    path("<str:name>/delete/", delete, {"store": POOLS}, name="delete"),
]
