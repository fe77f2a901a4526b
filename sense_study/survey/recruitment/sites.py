"""What differs between recruiters: the way back, and the sentences that go with it."""

from typing import NamedTuple

from sense_study.survey.models import Study
from sense_study.survey.recruitment import recruiters


class Person(NamedTuple):
    recruiter_id: str = ""
    code: str = ""  # Their own completion code.
    id_erased: bool = False  # They came with an id, and have withdrawn since.
    credit_waiting: bool = False


class WayBack(NamedTuple):
    advice: str = ""
    url: str = ""
    button: str = "Continue"
    code: str = ""
    owes_credit: bool = False  # Whether the server is to ask SONA for it.


class Site:
    """A plain link."""

    id_label = ""  # Set if someone whose link has no id must type it.
    without_id = ""
    when_refused = (
        "If a recruiting site sent you here, please go back to it and give up your place, "
        "or tell the researchers through it."
    )
    before_finisher_withdraws = (
        "Withdrawing also removes the last page. If you still need its code, copy that first."
    )

    def __init__(self, study: Study) -> None:
        self.study = study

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

    button: str
    by_button: str
    by_code: str
    by_either: str
    when_withdrawn: str

    def finished(self, person: Person) -> WayBack:
        return self._paying(person, self.study.completion_url, recruiters.fixed_code(self.study))

    def failed_checks(self, person: Person) -> WayBack:
        url = self.study.failed_checks_url
        return self._paying(person, url, recruiters.code_in(url))

    def stopped(self, person: Person) -> WayBack:
        url = self.study.no_consent_url
        return WayBack("" if url else self.when_refused, url, self.button)

    def came_again(self, person: Person) -> WayBack:
        return WayBack(self.when_withdrawn)

    def _paying(self, person: Person, url: str, code: str) -> WayBack:
        if not (url or code):
            return WayBack("To be paid, send this code to the researchers.", code=person.code)
        advice = self.by_either if url and code else self.by_button if url else self.by_code
        return WayBack(advice, url, self.button, code)


class Prolific(_Panel):
    id_label = "Your Prolific ID"
    button = "Return to Prolific"
    by_button = (
        "Press the button to tell Prolific that you have finished. "
        "If it does not work, message the researchers through Prolific."
    )
    by_code = "Enter this code on Prolific to show that you have finished."
    by_either = (
        "Press the button to tell Prolific that you have finished. "
        "If it does not work, enter this code on Prolific."
    )
    when_refused = "Please go back to Prolific and return your submission."
    when_withdrawn = "If you had not finished, please return your submission on Prolific."
    before_finisher_withdraws = (
        "Withdrawing also removes the last page. "
        "If you have not yet told Prolific that you have finished, do that first."
    )


class Connect(_Panel):
    id_label = "Your CloudResearch Connect ID"
    button = "Return to CloudResearch Connect"
    by_button = (
        "Press the button to tell Connect that you have finished. "
        "If it does not work, message the researchers through Connect."
    )
    by_code = "Enter this code on Connect to show that you have finished."
    by_either = (
        "Press the button to tell Connect that you have finished. "
        "If it does not work, enter this code on Connect."
    )
    when_refused = "Please go back to CloudResearch Connect and return the project."
    when_withdrawn = "If you had not finished, please return the project on CloudResearch Connect."
    before_finisher_withdraws = (
        "Withdrawing also removes the last page. "
        "If you have not yet told Connect that you have finished, do that first."
    )


class _Sona(Site):
    without_id = (
        "Your link has no SONA code, so we cannot give you credit. "
        "Please go back to SONA and start the study from there."
    )
    when_refused = (
        "No credit has been sent to SONA. "
        "Please cancel your sign-up there, or ask the researchers what to do."
    )

    def finished(self, person: Person) -> WayBack:
        if person.recruiter_id:
            return self._credit_for_finishing(person)
        advice = (
            "Your link had no SONA code, so no credit has been sent to SONA. "
            "To ask for it, give the researchers this code."
        )
        return WayBack(advice, code=person.code)

    def stopped(self, person: Person) -> WayBack:
        if self.study.credit_without_finishing and (person.recruiter_id or person.id_erased):
            return self._credit_for_stopping(person)
        return WayBack(self.when_refused, self.study.no_consent_url)

    def came_again(self, person: Person) -> WayBack:
        if self.study.credit_without_finishing:
            return self._credit_for_stopping(person)._replace(owes_credit=False)
        return WayBack(
            "If you had not finished, please cancel your sign-up on SONA, "
            "or ask the researchers what to do."
        )

    def _credit_for_finishing(self, person: Person) -> WayBack:
        raise NotImplementedError

    def _credit_for_stopping(self, person: Person) -> WayBack:
        raise NotImplementedError


class SonaInBrowser(_Sona):
    """SONA grants the credit when the person's own browser loads its link."""

    before_finisher_withdraws = (
        "Withdrawing also removes the last page. "
        "If you have not yet used it to get your SONA credit, do that first."
    )

    def failed_checks(self, person: Person) -> WayBack:
        advice = (
            "You missed too many attention checks, so this page does not give you SONA credit. "
            "To ask about that, give the researchers this code."
        )
        return WayBack(advice, self.study.failed_checks_url, code=person.code)

    def _credit_for_finishing(self, person: Person) -> WayBack:
        advice = (
            "You get your SONA credit only when you press this button. "
            "If it does not work, give the researchers this code."
        )
        return self._by_button(advice, person)._replace(code=person.code)

    def _credit_for_stopping(self, person: Person) -> WayBack:
        if person.id_erased:
            return WayBack("If you do not have your credit yet, open the study from SONA again.")
        advice = "You can still have your SONA credit. You get it only when you press this button."
        return self._by_button(advice, person)

    def _by_button(self, advice: str, person: Person) -> WayBack:
        url = recruiters.sona_url(self.study, person.recruiter_id)
        return WayBack(advice, url, "Get my SONA credit")


class SonaOnServer(_Sona):
    """Its completion link holds a secret, and is never shown."""

    before_finisher_withdraws = "Withdrawing does not cost you any SONA credit."

    def failed_checks(self, person: Person) -> WayBack:
        return self.finished(person)._replace(url=self.study.failed_checks_url)

    def _credit_for_finishing(self, person: Person) -> WayBack:
        advice = (
            "We are sending your credit to SONA. "
            "If it does not appear, give the researchers this code."
        )
        return WayBack(advice, code=person.code, owes_credit=True)

    def _credit_for_stopping(self, person: Person) -> WayBack:
        advice = "You still get your SONA credit. If it does not appear, tell the researchers."
        return WayBack(advice, self.study.no_consent_url, owes_credit=bool(person.recruiter_id))


_SITES: dict[str, type[Site]] = {
    Study.Recruiter.LINK: Site,
    Study.Recruiter.PROLIFIC: Prolific,
    Study.Recruiter.CLOUDRESEARCH: Connect,
    Study.Recruiter.SONA: SonaInBrowser,
}


def site_of(study: Study) -> Site:
    site = SonaOnServer if recruiters.credits_from_server(study) else _SITES[study.recruiter]
    return site(study)
