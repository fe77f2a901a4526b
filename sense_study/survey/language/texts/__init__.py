"""Every text that a participant can meet, by the page that has it."""

from predictor.sense.questions import TASKS
from sense_study.survey.language.texts import (
    answering,
    ending,
    entering,
    leaving,
    qualtrics,
    recruiters,
)

SHARED = {
    "Every page": entering.FRAME,
    "Consent": entering.CONSENT,
    "Coming back to the consent form": entering.COMING_BACK,
    "Questions": answering.QUESTION,
    "Last page": ending.FINISHED,
    "Copy of the consent": leaving.COPY,
    "Withdrawing": leaving.WITHDRAWING,
    "After declining or withdrawing": ending.LEFT,
    "When the study takes nobody": ending.REFUSED,
    "Errors": ending.ERRORS,
}
PARTICULAR = {
    **{f"The {name} task": task.texts for name, task in TASKS.items()},
    "Sounds and pictures": answering.MEDIA,
    "Sounds": answering.SOUNDS,
    "Pictures": answering.PICTURES,
    "Background questions": answering.BACKGROUND,
    "Prolific and CloudResearch Connect": recruiters.PANELS,
    "Prolific": recruiters.PROLIFIC,
    "CloudResearch Connect": recruiters.CONNECT,
    "SONA": recruiters.SONA,
    "Only in Qualtrics": qualtrics.QSF,
    "Preview and demo": entering.TRYING,
}
"""Pages that only some studies have."""
TEXTS = {text.key: text for texts in (SHARED | PARTICULAR).values() for text in texts}
