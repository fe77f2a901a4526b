"""Where the survey in Qualtrics sends people at its end."""

from urllib.parse import urlencode

from sense_study.survey.models import Study

PROLIFIC_COMPLETION = "https://app.prolific.com/submissions/complete"


def without_secret(study: Study, url: str) -> str:
    """SONA's links hold a secret that grants credit, and a QSF gets passed around."""
    return "" if study.recruiter == Study.Recruiter.SONA or "credit_token" in url.lower() else url


def completion_url(study: Study) -> str:
    """No page shows a code: whoever left with it would never submit their response."""
    url, code = study.completion_url, study.completion_code
    if code and not url and study.recruiter == Study.Recruiter.PROLIFIC:
        return f"{PROLIFIC_COMPLETION}?{urlencode({'cc': code})}"
    return without_secret(study, url)
