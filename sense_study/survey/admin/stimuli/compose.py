"""The page that composes a study, and the lines on it that follow her typing."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from predictor.admin.page import page, researcher, start
from predictor.admin.preview import start_preview
from predictor.sense.errors import SenseError
from predictor.uploads import on_disk
from sense_study.survey import work
from sense_study.survey.admin.stimuli.compose_form import ComposeForm
from sense_study.survey.admin.stimuli.plan_form import PlanForm


@researcher
def compose(request: HttpRequest) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    pool = request.GET.get("pool")
    form = ComposeForm(*sent, initial={"source": "pool", "pool": pool} if pool else {})
    if form.is_valid():
        slug = form.cleaned_data["slug"]
        params = {"slug": slug, **form.chosen()}
        title, uploads = f"Compose {slug}", form.uploads()
        if params["pasted"]:  # The form has shown how they are read, as she typed.
            return start(request, work.compose, title, params, uploads=uploads)
        return start_preview(request, work.check_items, title, params, uploads)
    return page(request, "admin/stimuli/compose.html", "Compose a study", form=form)


@researcher
@require_POST
def items(request: HttpRequest) -> HttpResponse:
    """What the pasted text or the file holds."""
    from predictor.sense.composing.items import read_items

    form = PlanForm(request.POST, request.FILES)
    form.full_clean()
    try:
        known = {"source", "pasted", "items"} <= {*form.cleaned_data}
        with on_disk({"items": form.items_file() if known else None}) as paths:
            found = read_items(paths["items"]) if paths["items"] else None
    except SenseError as error:
        later = " You can say so on the next page." * bool(error.options and request.FILES)
        return JsonResponse({"text": f"{error}{later}", "bad": True})
    if not found:
        return JsonResponse({})
    return JsonResponse({"count": len(found.table), "sounds": found.sounds, "text": found.told()})


@researcher
@require_POST
def judgements(request: HttpRequest) -> HttpResponse:
    """For `count` items, so that the items themselves are not sent with each key."""
    form = PlanForm(request.POST)
    try:
        if not form.is_valid():
            raise SenseError("Check the numbers to see the study's size.")
        count = form.cleaned_data["count"]
        return JsonResponse({"text": form.told(count) if count else ""})
    except SenseError as error:
        return JsonResponse({"text": str(error), "bad": True})
