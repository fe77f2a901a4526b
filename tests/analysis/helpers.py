import pandas as pd
from docx import Document

from sense_study.survey.models import Participant
from tests.helpers import run


def add_person(study, picks=0b111, questions=2, **fields):
    person = Participant.objects.create(
        study=study, consent=study.consents.first(), **{"finished": True} | fields
    )
    for position, question in enumerate(study.stimuli.questions.all()[:questions]):
        person.trials.create(position=position, question=question, picks=picks)
    return person


def analyze(slug, folder, *options):
    """The report's HTML and its tables."""
    run("analyze", slug, "--out", folder, *options)
    tables = {
        path.stem: pd.read_csv(path, keep_default_na=False, na_values=[""])
        for path in folder.glob("*.csv")
    }
    return (folder / "report.html").read_text("utf-8"), tables


def manuscript(folder):
    """The Word file's paragraphs."""
    return "\n".join(
        paragraph.text for paragraph in Document(folder / "manuscript.docx").paragraphs
    )
