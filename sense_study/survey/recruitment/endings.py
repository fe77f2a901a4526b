"""How a visit ends: what the person is told, their way back, and whether credit is owed.

The live pages and the ethics packet both show these.
"""

from enum import StrEnum
from typing import NamedTuple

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


_DONE = "All done", "Your answers are saved."
_ERASED = "You have withdrawn", "Your answers have been erased. Thank you for your time."
_TOLD = {
    Outcome.FINISHED: _DONE,
    Outcome.FAILED_CHECKS: _DONE,
    Outcome.DECLINED: ("Thank you for considering it", "You are not taking part."),
    Outcome.WITHDREW: _ERASED,
    Outcome.FINISHED_AND_WITHDREW: _ERASED,
    Outcome.UNABLE: (
        "Thank you for trying",
        "We are sorry that it did not work. You have left the study, and any answers are erased.",
    ),
    Outcome.TOO_LATE: (
        "This study has closed",
        "It closed while you were away, and takes no more answers. "
        "We keep those that you gave earlier, unless you withdraw.",
    ),
    Outcome.PAUSED: ("This study is paused", "It is not taking new people just now."),
    Outcome.CLOSED: ("This study has closed", "It is no longer collecting answers. Thank you."),
    Outcome.EXPIRED: (
        "This study is not taking new people",
        "Its ethics approval has run out. It may open again once that is renewed.",
    ),
    Outcome.FULL: (
        "This study is full",
        "It has all the people it needs. Thank you for your interest.",
    ),
    Outcome.HELD: (
        "Every place is taken for now",
        "A place opens whenever someone leaves without finishing, so please try again later.",
    ),
    Outcome.WITHDRAWN: (
        "You have withdrawn from this study",
        "Your answers were erased. The study can be started only once.",
    ),
    Outcome.DRAFT: (
        "There is no open study here",
        "Check that you have the whole link. If you do, the study has not opened yet.",
    ),
    Outcome.UNKNOWN: (
        "This link is not one of ours",
        "Check that you have the whole link. If you agreed a while ago and answered nothing, "
        "you can start again from the study's own link.",
    ),
}
NO_ROOM = (Outcome.PAUSED, Outcome.CLOSED, Outcome.EXPIRED, Outcome.FULL, Outcome.HELD)
WITHDRAWALS = (Outcome.WITHDREW, Outcome.UNABLE, Outcome.FINISHED_AND_WITHDREW, Outcome.WITHDRAWN)


def ending(study: Study | None, outcome: Outcome, person: Person) -> Ending:
    if study is None:
        return Ending(*_TOLD[outcome], WayBack(Site.when_refused))
    way_back = _way_back(site_of(study), outcome, person)
    keeps_code = way_back.owes_credit or person.credit_waiting
    return Ending(*_TOLD[outcome], way_back, _we_keep(outcome, person, keeps_code))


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
        "We keep no record of you.": declined and known and not keeps_code,
        "Declining stores nothing about you.": declined and not known,
        "If you agreed earlier, that record stays until you withdraw. "
        "Every page of the study has a link for that.": declined and not known,
        "We keep the record that someone agreed to take part and then withdrew.": withdrew,
        "That record shows that you finished, and holds any completion code.": (
            outcome == Outcome.FINISHED_AND_WITHDREW
        ),
        "Apart from it, we keep a scrambled form of your participant ID, "
        "so that it cannot be used again.": withdrew and (known or person.id_erased),
        "We keep your SONA code only until your credit is granted, "
        "or the researchers dismiss the request.": (declined or withdrew) and keeps_code and known,
        "If your SONA credit is still waiting, we keep your SONA code only until it is granted, "
        "or the researchers dismiss the request.": withdrew and keeps_code and not known,
        "Once it is granted, we keep only a scrambled form of the code, "
        "so that it is not granted twice.": declined and keeps_code,
        "Earlier backups, and files that the researchers have already downloaded, "
        "may hold your answers until the researchers delete them.": withdrew,
    }
    return tuple(sentence for sentence, true in sentences.items() if true)
