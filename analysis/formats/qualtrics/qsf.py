"""The survey as a Qualtrics survey file, under the same ids as the CSV."""

import json
import uuid
from datetime import UTC
from typing import TextIO

from analysis.formats.exporting.records import Export
from analysis.formats.qualtrics.languages import qualtrics_code
from analysis.formats.qualtrics.qsf_flow import Flow
from analysis.formats.qualtrics.qsf_notes import told
from analysis.formats.qualtrics.qsf_parts import Json, stable_id
from predictor.media.presenting import has_pictures, has_sound
from predictor.models import StimulusSet
from predictor.sense import limits
from predictor.sense.errors import SenseError
from sense_study.survey.language import say, speaking
from sense_study.survey.models import Study

_UNSET = "0000-00-00 00:00:00"
_OPTIONS = {
    "BackButton": "false",
    "SaveAndContinue": "true",
    "SurveyProtection": "PublicSurvey",
    "BallotBoxStuffingPrevention": "false",
    "NoIndex": "Yes",
    "SecureResponseFiles": "true",
    "SurveyExpiration": "None",
    "SurveyTermination": "DefaultMessage",
    **dict.fromkeys(["Header", "Footer", "ValidationMessage", "PreviousButton"], ""),
    "ProgressBarDisplay": "None",
    "PartialData": "+1 week",
    "SkinLibrary": "Qualtrics",
    "SkinType": "templated",
    "Skin": {"brandingId": None, "templateId": "*base", "overrides": None},
    "NewScoring": 1,
    "AnonymizeResponse": "Yes",
}
_SCORING: Json = {
    "ScoringCategories": [],
    "ScoringCategoryGroups": [],
    "ScoringSummaryCategory": None,
    "ScoringSummaryAfterQuestions": 0,
    "ScoringSummaryAfterSurvey": 0,
    "DefaultScoringCategory": None,
    "AutoScoringCategory": None,
}


def write_qsf(out: TextIO, export: Export) -> str:
    """Gives what the researcher must know and do, because the file cannot."""
    study = export.study
    _check_carried(study.stimuli)
    survey_id = stable_id("SV", study.slug)
    with speaking(study):
        elements = _elements(survey_id, study, Flow(survey_id, study, list(export.items.values())))
    text = json.dumps({"SurveyEntry": _entry(survey_id, study), "SurveyElements": elements})
    if len(text) > limits.MAX_QSF_BYTES:
        limit = limits.MAX_QSF_BYTES >> 20
        raise SenseError(f"This study's QSF would be over the limit of {limit} MB. Run it here.")
    out.write(text)
    return told(export)


def _check_carried(stimuli: StimulusSet) -> None:
    """Refuse where the survey in Qualtrics would be another study."""
    kinds = {"sounds": has_sound(stimuli), "pictures": has_pictures(stimuli)}
    if media := [name for name, there in kinds.items() if there]:
        raise SenseError(
            f"A QSF cannot carry this study's {' and '.join(media)}, and without them it would be "
            "another study. Run it here: the responses can still be exported in Qualtrics' layout."
        )
    if (questions := stimuli.questions.count()) > limits.MAX_QUALTRICS_QUESTIONS:
        raise SenseError(
            f"This study has {questions:,} questions, and in Qualtrics each needs a block of its "
            f"own. We write a QSF for at most {limits.MAX_QUALTRICS_QUESTIONS:,}. "
            "Run it here, or make a study with fewer."
        )
    if stimuli.questions.filter(prompt="").exists():
        raise SenseError(
            "This study's questions have no prompts, so a survey would not say what to judge. "
            "Export the design, fill in its prompts and import it as a new study."
        )


def _entry(survey_id: str, study: Study) -> Json:
    made = f"{study.created_at.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
    return {
        "SurveyID": survey_id,
        "SurveyName": study.title,
        "SurveyOwnerID": stable_id("UR", survey_id),
        "CreatorID": stable_id("UR", survey_id),
        "SurveyBrandID": "sensestudy",
        "SurveyLanguage": qualtrics_code(study.language) or "EN",
        "SurveyActiveResponseSet": stable_id("RS", survey_id),
        "SurveyStatus": "Inactive",
        "SurveyCreationDate": made,
        "LastModified": made,
        **dict.fromkeys(["SurveyDescription", "DivisionID", "Deleted"]),
        **dict.fromkeys(
            ["SurveyStartDate", "SurveyExpirationDate", "LastAccessed", "LastActivated"],
            _UNSET,
        ),
    }


def _elements(survey_id: str, study: Study, flow: Flow) -> list[Json]:
    options = _OPTIONS | {"SurveyTitle": study.title, "NextButton": say("question.next")}
    preview = {
        "PreviewType": "Brand",
        "PreviewID": str(uuid.uuid5(uuid.NAMESPACE_URL, survey_id)),
    }
    project = {"ProjectCategory": "CORE", "SchemaVersion": "1.1.0"}
    statistics = {"MobileCompatible": True, "ID": "Survey Statistics"}
    elements = [
        ("BL", "Survey Blocks", None, None, {str(n): b for n, b in enumerate(flow.blocks)}),
        ("FL", "Survey Flow", None, None, flow.root),
        ("PL", "Preview Link", None, None, preview),
        ("PROJ", "CORE", None, "1.1.0", project),
        ("QC", "Survey Question Count", str(len(flow.questions)), None, None),
        ("RS", stable_id("RS", survey_id), "Default Response Set", None, None),
        ("SCO", "Scoring", None, None, _SCORING),
        ("SO", "Survey Options", None, None, options),
        *(("SQ", q["QuestionID"], q["QuestionDescription"], None, q) for q in flow.questions),
        ("STAT", "Survey Statistics", None, None, statistics),
    ]
    keys = ("Element", "PrimaryAttribute", "SecondaryAttribute", "TertiaryAttribute", "Payload")
    return [{"SurveyID": survey_id, **dict(zip(keys, e, strict=True))} for e in elements]
