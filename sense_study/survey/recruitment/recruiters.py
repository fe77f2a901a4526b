"""How people arrive from Prolific, SONA or CloudResearch, and what their links hold."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.utils.crypto import get_random_string

from sense_study.survey.models import Participant, RecruiterId, Study

Recruiter = Study.Recruiter


class Platform(NamedTuple):
    parameter: str
    placeholders: str  # What the platform fills in. Empty if it appends the id itself.
    usual_id: str
    session: str = ""  # The parameter that names one person's one visit, and cannot be guessed.


PLATFORMS: dict[str, Platform] = {
    Recruiter.PROLIFIC: Platform(
        "PROLIFIC_PID",
        "{{%PROLIFIC_PID%}}&SESSION_ID={{%SESSION_ID%}}",
        "[0-9a-f]{24}",
        "SESSION_ID",
    ),
    Recruiter.CLOUDRESEARCH: Platform("participantId", "", "[0-9A-Za-z]{10,}", "assignmentId"),
    Recruiter.SONA: Platform("id", "%SURVEY_CODE%", "[1-9][0-9]{1,6}"),
    Recruiter.LINK: Platform("id", "", ".+"),
}
# A link from any platform keeps its id, even if the study was never told where it is listed.
PARAMETERS = [platform.parameter for platform in PLATFORMS.values()] + ["survey_code", "workerId"]


def study_link(study: Study) -> str:
    """The link to paste into the recruiter's site."""
    platform = PLATFORMS[study.recruiter]
    query = f"?{platform.parameter}={platform.placeholders}" if platform.placeholders else ""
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


def arriving_session(study: Study, values: Mapping[str, str]) -> str:
    """The recruiter's name for this visit, if the link has one that is long enough for a secret."""
    value = values.get(PLATFORMS[study.recruiter].session, "")
    return value if re.fullmatch("[0-9A-Za-z-]{24,100}", value) else ""


def looks_odd(study: Study, recruiter_id: str) -> bool:
    return not re.fullmatch(PLATFORMS[study.recruiter].usual_id, recruiter_id)


def new_completion_code() -> str:
    """Letters come first, so that no spreadsheet takes it for a number, a date or a cell."""
    letters = "CDFGHJKLMNPQRTVWXY"
    return get_random_string(4, letters) + get_random_string(6, letters + "234679")


def fixed_code(study: Study) -> str:
    """The code that the recruiter expects from everyone, if there is one."""
    return study.completion_code or code_in(study.completion_url)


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


def code_in(url: str) -> str:
    return dict(parse_qsl(urlsplit(url).query)).get("cc", "")
