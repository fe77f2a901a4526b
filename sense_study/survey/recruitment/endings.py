"""How a visit ends: what the person is told, their way back, and whether credit is owed.

The live pages and the ethics packet both show these.
"""

from enum import StrEnum
from typing import NamedTuple

from sense_study.survey.language import say, speaking
from sense_study.survey.language.texts import TEXTS
from sense_study.survey.models import Participant, Study
from sense_study.survey.recruitment import recruiters, sona
from sense_study.survey.recruitment.sites import Person, Site, WayBack, site_of
from sense_study.survey.running.flags import too_many_failed


class Outcome(StrEnum):
    FINISHED = "finished"
    FAILED_CHECKS = "failed checks"
    DECLINED = "declined"
    WITHDREW = "withdrew"
    FINISHED_AND_WITHDREW = "finished and withdrew"
    UNABLE = "unable"  # They withdrew because they could not hear or load the items.
    TOO_LATE = "too late"
    # The reasons for which enrolment refuses someone.
    PAUSED = "paused"
    CLOSED = "closed"
    EXPIRED = "expired"
    FULL = "full"
    HELD = "held"
    WITHDRAWN = "withdrawn"
    DRAFT = "draft"
    # A private link that names nobody.
    UNKNOWN = "unknown"


class Ending(NamedTuple):
    heading: str
    lead: str
    way_back: WayBack
    we_keep: tuple[str, ...] = ()

    def masked(self, code: str) -> "Ending":
        """For researchers' eyes: the real link and code would claim payment."""
        way = self.way_back
        return self._replace(way_back=way._replace(url=way.url and "#", code=way.code and code))


# Outcomes that share their heading and lead. The others' are under their own names.
_TOLD_AS = {
    Outcome.FINISHED: "done",
    Outcome.FAILED_CHECKS: "done",
    Outcome.WITHDREW: "erased",
    Outcome.FINISHED_AND_WITHDREW: "erased",
}
NO_ROOM = (Outcome.PAUSED, Outcome.CLOSED, Outcome.EXPIRED, Outcome.FULL, Outcome.HELD)
WITHDRAWALS = (Outcome.WITHDREW, Outcome.UNABLE, Outcome.FINISHED_AND_WITHDREW, Outcome.WITHDRAWN)


def ending(study: Study | None, outcome: Outcome, person: Person) -> Ending:
    with speaking(study):
        told = say(_key(outcome, "heading")), say(_key(outcome, "lead"))
        if study is None:
            return Ending(*told, WayBack(say(Site.when_refused)))
        site = site_of(study)
        way = _way_back(site, outcome, person)
        way = way._replace(advice=site.say(way.advice), button=site.say(way.button))
        return Ending(
            *told, way, _we_keep(outcome, person, way.owes_credit or person.credit_waiting)
        )


def title_of(outcome: Outcome) -> str:
    """For researchers, so in English."""
    return TEXTS[_key(outcome, "heading")].english


def _key(outcome: Outcome, part: str) -> str:
    return f"ending.{_TOLD_AS.get(outcome, outcome.name.lower())}.{part}"


def outcome_of(participant: Participant) -> Outcome:
    """For a finisher. Exclusion from the analysis does not by itself cost anyone their pay."""
    failed = too_many_failed(participant.study, participant.failed_checks)
    return Outcome.FAILED_CHECKS if failed else Outcome.FINISHED


def withdrawal_of(participant: Participant) -> Outcome:
    return Outcome.FINISHED_AND_WITHDREW if participant.finished else Outcome.WITHDREW


def owe_what_is_due(participant: Participant, outcome: Outcome) -> None:
    """Put on file any credit that the person's page is about to promise."""
    study = participant.study
    if recruiters.credits_from_server(study):
        person = Person(recruiters.id_of(participant))
        if _way_back(site_of(study), outcome, person).owes_credit:
            sona.owe_credit(study, person.recruiter_id)


def arrival(study: Study, recruiter_id: str) -> Person:
    waiting = bool(recruiter_id) and sona.credit_is_waiting(study, recruiter_id)
    return Person(recruiter_id, credit_waiting=waiting)


def person_of(participant: Participant) -> Person:
    study = participant.study
    if participant.kind == Participant.Kind.PREVIEW:
        return Person("PREVIEW", "PREVIEW")
    if participant.withdrawn_at and participant.resume_token:
        # Nothing links a waiting credit to them any more, so any of them may be theirs.
        owed = participant.finished or study.credit_without_finishing
        return Person(id_erased=True, credit_waiting=owed and study.credits.exists())
    return arrival(study, recruiters.id_of(participant))._replace(code=participant.completion_code)


def _way_back(site: Site, outcome: Outcome, person: Person) -> WayBack:
    match outcome:
        case Outcome.FAILED_CHECKS if site.study.failed_checks_url:
            return site.failed_checks(person)
        case Outcome.FINISHED | Outcome.FAILED_CHECKS:
            return site.finished(person)
        case Outcome.DECLINED | Outcome.WITHDREW | Outcome.UNABLE:
            return site.stopped(person)
        case Outcome.FINISHED_AND_WITHDREW:
            return WayBack()
        case Outcome.WITHDRAWN:
            return site.came_again(person)
    return WayBack(site.when_refused)


def _we_keep(outcome: Outcome, person: Person, keeps_code: bool) -> tuple[str, ...]:
    declined, withdrew = outcome == Outcome.DECLINED, outcome in WITHDRAWALS
    known = bool(person.recruiter_id)
    sentences = {
        "keep.no_record": declined and known and not keeps_code,
        "keep.nothing": declined and not known,
        "keep.earlier": declined and not known,
        "keep.withdrawal": withdrew,
        "keep.finished": outcome == Outcome.FINISHED_AND_WITHDREW,
        "keep.scrambled_id": withdrew and (known or person.id_erased),
        "keep.sona_code": (declined or withdrew) and keeps_code and known,
        "keep.sona_code_waiting": withdrew and keeps_code and not known,
        "keep.sona_scrambled": declined and keeps_code,
        "keep.backups": withdrew,
    }
    return tuple(say(key) for key, true in sentences.items() if true)
