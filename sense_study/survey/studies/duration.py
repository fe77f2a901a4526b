"""How long a study takes."""

from sense_study.survey.models import Study
from sense_study.survey.running.content import background_questions, page_count

SECONDS_PER_QUESTION = 15


def estimated_minutes(study: Study) -> int:
    """For one person's questions, attention checks and background questions."""
    asked = page_count(study) + len(background_questions(study.background_questions))
    return max(1, round(asked * SECONDS_PER_QUESTION / 60))
