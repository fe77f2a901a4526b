"""What the numbers in an export stand for, from the survey's QSF."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from predictor.sense import limits
from predictor.sense.errors import SenseError


class Coding(NamedTuple):
    """One question's texts, in the survey's order."""

    ids: dict[str, str]
    """Its choices, as display order numbers them."""
    recodes: dict[str, str]
    """Its choices, as answers number them."""
    points: dict[str, str]
    """What one cell can say: a choice, or in a matrix a scale point."""


class Survey(NamedTuple):
    codings: dict[str, Coding]
    """By QID and by tag."""
    language: str
    """As Qualtrics codes it."""


NO_SURVEY = Survey({}, "")


def read_survey(qsf: Path) -> Survey:
    if qsf.stat().st_size > limits.MAX_QSF_BYTES:
        raise SenseError(f"{qsf.name} is over the limit of {limits.MAX_QSF_BYTES >> 20} MB.")
    codings: dict[str, Coding] = {}
    try:
        whole = json.loads(qsf.read_bytes())
        elements, entry = whole["SurveyElements"], whole.get("SurveyEntry") or {}
        language = str(entry.get("SurveyLanguage") or "")
        blocks = next(element["Payload"] for element in elements if element["Element"] == "BL")
        trash = {
            entry.get("QuestionID")
            for block in (blocks.values() if isinstance(blocks, dict) else blocks)
            if block["Type"] == "Trash"
            for entry in block.get("BlockElements") or []
        }
        for question in (element["Payload"] for element in elements if element["Element"] == "SQ"):
            if question["QuestionID"] not in trash and isinstance(question.get("Choices"), dict):
                names = question["QuestionID"], question["DataExportTag"].casefold()
                codings |= dict.fromkeys(names, _coding(question))
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration, RecursionError):
        raise SenseError(f"{qsf.name} is not a Qualtrics survey file (QSF).") from None
    return Survey(codings, language)


def _coding(question: dict[str, Any]) -> Coding:
    def texts(part: str) -> dict[str, str]:
        entries = question.get(f"{part}s")
        entries = entries if isinstance(entries, dict) else {}
        keys = [*map(str, question.get(f"{part}Order") or []), *entries]
        return {key: str(entries[key].get("Display")) for key in keys if key in entries}

    def recoded(by_id: dict[str, str]) -> dict[str, str]:
        recodes = question.get("RecodeValues") or {}
        return {str(recodes.get(key, key)): text for key, text in by_id.items()}

    ids, kind = texts("Choice"), question.get("QuestionType", "MC")
    if kind == "MC":
        return Coding(ids, recoded(ids), recoded(ids))
    return Coding(ids, ids, recoded(texts("Answer")) if kind == "Matrix" else {})
