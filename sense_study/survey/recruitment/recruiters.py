"""How people arrive from Prolific, SONA or CloudResearch, and how they get back."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.utils.crypto import get_random_string

from sense_study.survey.models import Participant, RecruiterId, Study
from sense_study.survey.running.flags import too_many_failed

Recruiter = Study.Recruiter


class Platform(NamedTuple):
    parameter: str
    placeholder: str  # What the platform replaces with the id. Empty if it appends the id itself.
    usual_id: str


PLATFORMS: dict[str, Platform] = {
    Recruiter.PROLIFIC: Platform("PROLIFIC_PID", "{{%PROLIFIC_PID%}}", "[0-9a-f]{24}"),
    Recruiter.CLOUDRESEARCH: Platform("participantId", "", "[0-9A-Za-z]{10,}"),
    Recruiter.SONA: Platform("id", "%SURVEY_CODE%", "[1-9][0-9]{1,6}"),
    Recruiter.LINK: Platform("id", "", ".+"),
}
# A link from any platform keeps its id, even if the study was never told where it is listed.
PARAMETERS = [platform.parameter for platform in PLATFORMS.values()] + ["survey_code", "workerId"]


class Exit(NamedTuple):
    """What the last page offers."""

    code: str
    url: str


def study_link(study: Study) -> str:
    """The link to paste into the recruiter's site."""
    platform = PLATFORMS[study.recruiter]
    query = f"?{platform.parameter}={platform.placeholder}" if platform.placeholder else ""
    return study.link + query


def arriving_id(study: Study, values: Mapping[str, str]) -> str:
    """The person's id among a link's parameters. A placeholder left unfilled is no id."""
    given = {name.lower(): value.strip() for name, value in values.items()}
    longest = RecruiterId._meta.get_field("value").max_length or 0
    for name in (PLATFORMS[study.recruiter].parameter, *PARAMETERS):
        value = given.get(name.lower(), "")
        unfilled = re.search(r"[%{}\[\]]|^X+$", value)
        if 0 < len(value) <= longest and value.isprintable() and not unfilled:
            is_prolific = re.fullmatch(PLATFORMS[Recruiter.PROLIFIC].usual_id, value.lower())
            return value.lower() if is_prolific else value
    return ""


def looks_odd(study: Study, recruiter_id: str) -> bool:
    return not re.fullmatch(PLATFORMS[study.recruiter].usual_id, recruiter_id)


def new_completion_code() -> str:
    """Letters come first, so that no spreadsheet takes it for a number, a date or a cell."""
    letters = "CDFGHJKLMNPQRTVWXY"
    return get_random_string(4, letters) + get_random_string(6, letters + "234679")


def fixed_code(study: Study) -> str:
    """The code that the recruiter expects from everyone, if there is one."""
    return study.completion_code or _code_in(study.completion_url)


def credits_from_server(study: Study) -> bool:
    return "sonaapi.svc" in study.completion_url.lower()


def sona_url(study: Study, survey_code: str) -> str:
    """The pasted link, with this person's code in place of SONA's XXXX."""
    parts = urlsplit(study.completion_url)
    query = [pair for pair in parse_qsl(parts.query) if pair[0].lower() != "survey_code"]
    return parts._replace(query=urlencode([*query, ("survey_code", survey_code)])).geturl()


def id_of(participant: Participant) -> str:
    ids = RecruiterId.objects.filter(participant=participant)
    return ids.values_list("value", flat=True).first() or ""


def finished_exit(participant: Participant) -> Exit:
    """Exclusion from the analysis does not by itself cost anyone their pay."""
    study, own_code = participant.study, participant.completion_code
    if participant.kind == Participant.Kind.PREVIEW:
        return Exit("PREVIEW", "")
    if too_many_failed(study, participant.failed_checks):
        if study.failed_checks_url:
            return Exit(_code_in(study.failed_checks_url) or own_code, study.failed_checks_url)
        if study.recruiter == Recruiter.CLOUDRESEARCH:  # It forbids the usual link here.
            return Exit(own_code, "")
    if study.recruiter == Recruiter.SONA or credits_from_server(study):
        return Exit(own_code, _sona_link(study, id_of(participant)))
    return Exit(fixed_code(study) or own_code, study.completion_url)


def stopped_url(study: Study, recruiter_id: str) -> str:
    """Where to send someone who declined or withdrew."""
    credited = study.recruiter == Recruiter.SONA and study.credit_without_finishing
    return (_sona_link(study, recruiter_id) if credited else "") or study.no_consent_url


def setup_problems(study: Study) -> list[str]:
    """What would leave participants unpaid, or pay the wrong ones."""
    name, url = study.get_recruiter_display(), study.completion_url
    problems = []
    if study.recruiter == Recruiter.SONA:
        if not {"experiment_id", "credit_token"} <= dict(parse_qsl(urlsplit(url).query)).keys():
            problems.append(
                "Paste SONA's completion link, with its experiment_id and credit_token. "
                "The server-side link is the safer one."
            )
    elif "credit_token" in url:
        problems.append("The completion link is SONA's, so choose SONA as the recruiter.")
    elif study.recruiter != Recruiter.LINK and not (url or study.completion_code):
        problems.append(f"Paste the completion link or code from {name}.")
    if url and url == study.no_consent_url:
        problems.append("People who decline must not be sent to the completion link.")
    return problems


def _sona_link(study: Study, survey_code: str) -> str:
    """The server-side link holds a secret, and is never shown."""
    shown = survey_code and study.completion_url and not credits_from_server(study)
    return sona_url(study, survey_code) if shown else ""


def _code_in(url: str) -> str:
    return dict(parse_qsl(urlsplit(url).query)).get("cc", "")
