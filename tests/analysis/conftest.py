from datetime import datetime, timedelta

import pytest

from analysis.formats.design_file import read_design
from harness.studies import make_design, make_study
from sense_study.survey.models import Participant, RecruiterId, Trial
from tests.analysis.formats.files import DESIGN
from tests.predictor.sense.files.saving import save

START = datetime.fromisoformat("2026-03-01 10:00:00+01:00")
SONA = "https://lab.example.org/webstudy_credit.aspx?experiment_id=7&credit_token=s3cret"


@pytest.fixture
def answered_study(db, tmp_path):
    """One person of each sort. They met Q2, an attention check and, if they finished, Q1."""
    study = make_study(
        design=read_design(save(tmp_path, DESIGN))[0],
        recruiter="sona",
        completion_url=SONA,
        no_consent_url=SONA,
        background_questions="Hand? | left | right\nAnything else?",
    )
    questions = list(study.stimuli.questions.all())
    sorts = {
        "R_usable": {"background": {"Hand?": "left", "Anything else?": "=1+1"}},
        "R_excluded": {"excluded_reason": "@Jo said so", "flag_speeding": True, "failed_checks": 1},
        "R_unfinished": {"finished": False, "finished_at": None, "duration_seconds": None},
        "R_withdrawn": {"withdrawn_at": START},
        "R_preview": {"kind": "preview"},
        "R_simulated": {"kind": "simulated"},
    }
    end = START + timedelta(seconds=90)
    usual = {"finished": True, "finished_at": end, "last_seen_at": end, "duration_seconds": 90}
    for number, (name, fields) in enumerate(sorts.items()):
        person = Participant.objects.create(
            study=study,
            response_id=name,
            consent=study.consents.first(),
            consented_at=START,
            completion_code=f"CODE{number}",
            resume_token=f"resume{number}",
            **usual | fields,
        )
        RecruiterId.objects.create(study=study, participant=person, value=f"765432{number}")
        pages = [
            (questions[1], "3,2,1,0", 0b0101, 2500),
            (None, "0,1,2,3,4,5,6", 0b111, 900),
            (questions[0], "1,2,3,0", 0b0011 if person.finished else None, 1234),
        ]
        for position, (question, order, picks, milliseconds) in enumerate(pages):
            Trial.objects.create(
                participant=person,
                position=position,
                question=question,
                order=order,
                picks=picks,
                response_ms=milliseconds,
            )
    return study


@pytest.fixture
def study(db):
    """One modality keeps the figures few."""
    return make_study(design=make_design(["visual"]))
