"""What differs between recruiters: the way back, and the keys of the texts for it."""

from typing import NamedTuple

from sense_study.survey.language import say, speaking
from sense_study.survey.models import Study
from sense_study.survey.recruitment import recruiters


class Person(NamedTuple):
    recruiter_id: str = ""
    code: str = ""  # Their own completion code.
    id_erased: bool = False  # They came with an id, and have withdrawn since.
    credit_waiting: bool = False


class WayBack(NamedTuple):
    """A site gives the keys of `advice` and `button`. An `Ending` has their words."""

    advice: str = ""
    url: str = ""
    button: str = "ending.continue"
    code: str = ""
    owes_credit: bool = False  # Whether the server is to ask SONA for it.


class Site:
    """A plain link."""

    id_label = ""  # Set if someone whose link has no id must type it.
    without_id = ""
    when_refused = "ending.give_up"
    before_finisher_withdraws = "withdraw.copy_code"

    def __init__(self, study: Study) -> None:
        self.study = study

    def say(self, key: str) -> str:
        with speaking(self.study):
            return key and say(key, site=self.study.get_recruiter_display())

    def finished(self, person: Person) -> WayBack:
        code = recruiters.fixed_code(self.study) or person.code
        return WayBack(url=self.study.completion_url, code=code)

    def failed_checks(self, person: Person) -> WayBack:
        """Only for a study that has a link for them."""
        url = self.study.failed_checks_url
        return WayBack(url=url, code=recruiters.code_in(url) or person.code)

    def stopped(self, person: Person) -> WayBack:
        """For someone who declined, or withdrew before the end."""
        return WayBack(url=self.study.no_consent_url)

    def came_again(self, person: Person) -> WayBack:
        """For an id whose owner withdrew. Nothing says any more whether they had finished."""
        return WayBack(self.when_refused)


class _Panel(Site):
    """It knows only its own code, so ours is shown only if there is no other way to be paid."""

    id_label = "panel.id"
    before_finisher_withdraws = "panel.tell_first"
    when_withdrawn: str

    def finished(self, person: Person) -> WayBack:
        return self._paying(person, self.study.completion_url, recruiters.fixed_code(self.study))

    def failed_checks(self, person: Person) -> WayBack:
        url = self.study.failed_checks_url
        return self._paying(person, url, recruiters.code_in(url))

    def stopped(self, person: Person) -> WayBack:
        url = self.study.no_consent_url
        return WayBack("" if url else self.when_refused, url, "panel.button")

    def came_again(self, person: Person) -> WayBack:
        return WayBack(self.when_withdrawn)

    def _paying(self, person: Person, url: str, code: str) -> WayBack:
        if not (url or code):
            return WayBack("panel.send_code", code=person.code)
        advice = (
            "panel.by_either" if url and code else "panel.by_button" if url else "panel.by_code"
        )
        return WayBack(advice, url, "panel.button", code)


class Prolific(_Panel):
    when_refused = "prolific.refused"
    when_withdrawn = "prolific.withdrawn"


class Connect(_Panel):
    when_refused = "connect.refused"
    when_withdrawn = "connect.withdrawn"


class _Sona(Site):
    without_id = "sona.no_code"
    when_refused = "sona.refused"

    def finished(self, person: Person) -> WayBack:
        if person.recruiter_id:
            return self._credit_for_finishing(person)
        return WayBack("sona.finished_no_code", code=person.code)

    def stopped(self, person: Person) -> WayBack:
        if self.study.credit_without_finishing and (person.recruiter_id or person.id_erased):
            return self._credit_for_stopping(person)
        return WayBack(self.when_refused, self.study.no_consent_url)

    def came_again(self, person: Person) -> WayBack:
        if self.study.credit_without_finishing:
            return self._credit_for_stopping(person)._replace(owes_credit=False)
        return WayBack("sona.withdrawn")

    def _credit_for_finishing(self, person: Person) -> WayBack:
        raise NotImplementedError

    def _credit_for_stopping(self, person: Person) -> WayBack:
        raise NotImplementedError


class SonaInBrowser(_Sona):
    """SONA grants the credit when the person's own browser loads its link."""

    before_finisher_withdraws = "sona.press_first"

    def failed_checks(self, person: Person) -> WayBack:
        return WayBack("sona.failed_checks", self.study.failed_checks_url, code=person.code)

    def _credit_for_finishing(self, person: Person) -> WayBack:
        return self._by_button("sona.press", person)._replace(code=person.code)

    def _credit_for_stopping(self, person: Person) -> WayBack:
        if person.id_erased:
            return WayBack("sona.open_again")
        return self._by_button("sona.press_anyway", person)

    def _by_button(self, advice: str, person: Person) -> WayBack:
        url = recruiters.sona_url(self.study, person.recruiter_id)
        return WayBack(advice, url, "sona.button")


class SonaOnServer(_Sona):
    """Its completion link holds a secret, and is never shown."""

    before_finisher_withdraws = "sona.no_cost"

    def failed_checks(self, person: Person) -> WayBack:
        return self.finished(person)._replace(url=self.study.failed_checks_url)

    def _credit_for_finishing(self, person: Person) -> WayBack:
        return WayBack("sona.sending", code=person.code, owes_credit=True)

    def _credit_for_stopping(self, person: Person) -> WayBack:
        return WayBack(
            "sona.sending_anyway", self.study.no_consent_url, owes_credit=bool(person.recruiter_id)
        )


_SITES: dict[str, type[Site]] = {
    Study.Recruiter.LINK: Site,
    Study.Recruiter.PROLIFIC: Prolific,
    Study.Recruiter.CLOUDRESEARCH: Connect,
    Study.Recruiter.SONA: SonaInBrowser,
}


def site_of(study: Study) -> Site:
    site = SonaOnServer if recruiters.credits_from_server(study) else _SITES[study.recruiter]
    return site(study)
