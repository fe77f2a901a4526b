"""Sounds and pictures: the sound check, and whether someone has met a page's media.

With JavaScript the page itself knows, and says so. Without, its players fetch through `sound`.
"""

from django.http import HttpRequest, HttpResponse, QueryDict

from predictor.models.media import ADDRESS, media_folder
from sense_study.survey.pages import screens
from sense_study.survey.pages.respond import see
from sense_study.survey.pages.visit import Visit, own_page
from sense_study.survey.recruitment import endings
from sense_study.survey.running import listening
from sense_study.survey.running.answers import Position, question_at


def sound_check(request: HttpRequest, visit: Visit) -> HttpResponse:
    at, form = visit.at, request.POST
    if not listening.tries_left(at.sound_checks):
        person = at.participant()
        context = screens.unable(person.study, endings.person_of(person))
        return visit.show("unable", **context, resumed=visit.resumed, failed=True)
    if request.method == "POST":
        if form.get("round") != str(len(at.sound_checks)):
            return see(visit.home)
        if (beeps := form.get("beeps", "")) in map(str, screens.BEEPS_OFFERED):
            listening.store_count(at, int(beeps))
            return see(visit.home)
    context = screens.sound_check(listening.waiting_check(at).sound, at.sound_checks)
    message = "wrong" if request.method == "POST" else ""
    return visit.show("sound_check", **context, ahead=on_page(at, 0), message=message)


@own_page
def sound(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Notes that a player on the waiting page was started, and sends it on to the file."""
    at = visit.at
    if at.trial_id and request.GET.get("page") == str(at.answered):
        for slot, item in enumerate(visit.question().items):
            if request.GET.get("slot") == str(slot) and item and _is_stored(item.sound):
                listening.store_fetch(at, slot)
                return see(item.sound)
    return HttpResponse(status=404)


def unmet(form: QueryDict, visit: Visit) -> str:
    """Why an answer to the waiting page cannot count yet, if it cannot: unloaded or unheard."""
    if not visit.at.content.media or form.get("met"):
        return ""
    items = {slot: item for slot, item in enumerate(visit.question().items) if item}
    files = (file for item in items.values() for file in (item.sound, item.picture) if file)
    if not all(map(_is_stored, files)):
        return "unloaded"
    heard = (listening.has_fetched(visit.at, slot) for slot, item in items.items() if item.sound)
    return "" if all(heard) else "unheard"


def on_page(at: Position, position: int) -> list[str]:
    """The addresses of the files on one of a person's pages, to load ahead."""
    if not at.content.media:
        return []
    asked = at.content.asked(question_at(at, position))
    items = screens.Question.of(asked, at.content).items
    return sorted({file for item in items if item for file in (item.sound, item.picture) if file})


def _is_stored(address: str) -> bool:
    return (media_folder() / address.removeprefix(ADDRESS)).is_file()
