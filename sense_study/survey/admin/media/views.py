"""The tab that lists the items with their files, and what is sent from it."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from predictor.admin.refusals import refusal_as_message, refusal_on
from predictor.media.listing import Line, lines_of
from predictor.media.naming import is_written, named_after_word
from predictor.media.speaking import Script, check_corrections, due, voice_in
from predictor.models import Job
from predictor.sense.errors import SenseError
from predictor.sense.media.kinds import KINDS
from predictor.sense.media.sources import Entry
from predictor.sense.speech.voices import why_no_speech
from sense_study.survey import work
from sense_study.survey.admin.media.forms import FilterForm, ReplaceForm, SpeakForm, UploadForm
from sense_study.survey.admin.tabs import Access, paged, study_view
from sense_study.survey.media import changes
from sense_study.survey.media.speaking import NOTHING_DUE
from sense_study.survey.media.uploading import replace_file
from sense_study.survey.models import Study

TITLE = "Sounds and pictures"
QUICK_WORDS = 300


@study_view()
def tab(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    return _tab(access, UploadForm())


def _tab(access: Access, upload: UploadForm) -> HttpResponse:
    study, filters = access.study, FilterForm(access.request.GET)
    lines = lines_of(study.stimuli)
    counts = Counter(fact for line in lines for fact, true in _facts(line).items() if true)
    can_change = access.can_edit and not study.frozen
    can_upload = can_change or (access.can_edit and counts["missing"])
    rows = paged(access.request, filters.chosen(lines))
    no_speech = why_no_speech(voice_in(study.stimuli))
    correctable = counts["spoken"] and any(line.correctable for line in rows)
    return access.tab(
        "media",
        "media/tab",
        TITLE,
        counts=dict(counts),
        rows=rows,
        filters=filters,
        can_change=can_change,
        upload=can_upload and upload,
        speak=can_change and SpeakForm(None, study.stimuli),
        why_no_speech=no_speech,
        correcting=can_change and not no_speech and correctable,
    )


def _facts(line: Line) -> dict[str, object]:
    return {
        **{"written": is_written(line.item), "media": not is_written(line.item)},
        **{"sound": line.sound.there, "picture": line.picture.there, "missing": line.missing},
        **{"spoken": line.spoken, "doubtful": line.doubt},
        "by_word": any(named_after_word(line.item, kind) for kind in KINDS),
    }


def _back(access: Access) -> str:
    """The tab, at the page and filter that she left."""
    return reverse("media:tab", args=[access.study.slug], query=access.request.GET)


@study_view()
@require_POST
def upload(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    if not (form := UploadForm(request.POST, request.FILES)).is_valid():
        return _tab(access, form)
    title = f"Add sounds and pictures to {study.slug}"
    return access.start(work.add_media, title, {"study_id": study.pk}, uploads=form.cleaned_data)


@study_view()
@require_POST
def speak(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    if not (form := SpeakForm(request.POST, study.stimuli)).is_valid():
        messages.error(request, "Choose a voice.")
        return redirect(_back(access))
    return _start_speaking(access, Script(**form.cleaned_data), _back(access))


@study_view()
@require_POST
def correct(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    """Only what she changed counts, so a colleague's correction on the same page stays."""
    typed = zip(*(request.POST.getlist(name) for name in ("item", "was", "say")), strict=False)
    say = {word: now.strip() for word, was, now in typed if now.strip() != was}
    if not say:
        messages.error(request, "Type a correction first.")
        return redirect(_back(access))
    return _start_speaking(access, Script(voice_in(study.stimuli), say), f"{_back(access)}#items")


def _start_speaking(access: Access, script: Script, back: str) -> HttpResponse:
    study = access.study
    with refusal_as_message(access.request):
        changes.check_draft(study)
        check_corrections(study.stimuli, script.say)
        if refusal := why_no_speech(script.voice):
            raise SenseError(refusal)
        if not (count := len(due(study.stimuli, script))):
            raise SenseError(NOTHING_DUE)
        params: dict[str, Any] = {"study_id": study.pk, "back": back, **vars(script)}
        lane = Job.Lane.QUICK if count <= QUICK_WORDS else Job.Lane.LONG
        return access.start(work.speak, f"Speak the words of {study.slug}", params, lane=lane)
    return redirect(back)


@study_view()
@require_POST
def spelling(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    with refusal_as_message(request):
        shown = request.POST.get("spelling") == "show"
        messages.success(request, changes.show_spelling(study, access.actor, shown))
    return redirect(_back(access))


@study_view()
@require_POST
def written(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    with refusal_as_message(request):
        messages.success(request, changes.back_to_writing(study, access.actor))
    return redirect("media:tab", study.slug)


@study_view()
def item(request: HttpRequest, study: Study, access: Access, pk: int) -> HttpResponse:
    word, form = get_object_or_404(study.stimuli.items, pk=pk).word, ReplaceForm()
    if (kind := request.POST.get("remove")) in KINDS:
        with refusal_as_message(request):
            messages.success(request, changes.remove_files(study, access.actor, [word], [kind]))
        return redirect(_back(access))
    if request.method == "POST" and (form := ReplaceForm(request.POST, request.FILES)).is_valid():
        file = form.cleaned_data["file"]
        with refusal_on(form, "file"):
            told = replace_file(study, access.actor, word, Entry(file.name, file.size, file.open))
            messages.success(request, " ".join(told))
            return redirect(_back(access))
    lines = lines_of(study.stimuli)
    line = next(line for line in lines if line.item.pk == pk)
    shared = {slot[:2] for slot in line.slots if slot.name}
    sharers = [o.item.word for o in lines if o is not line and shared & {s[:2] for s in o.slots}]
    context = {"line": line, "sharers": sharers, "form": form, "back": _back(access)}
    return access.tab("media", "media/item", f"The item {word}", **context)
