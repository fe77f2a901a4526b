"""The pieces of a QSF, with the keys that real ones have. Qualtrics publishes no schema."""

import hashlib
import html
from collections.abc import Sequence
from typing import Any

from django.utils.html import strip_tags
from django.utils.text import Truncator

from analysis.formats.qualtrics.headings import counted_from_one
from analysis.formats.qualtrics.layout import TIMES

Json = dict[str, Any]

USE_TEXT: Json = {"QuestionDescriptionOption": "UseText"}
SHUFFLED = {"Advanced": None, "TotalRandSubset": "", "Type": "All"}


def stable_id(prefix: str, name: str) -> str:
    """A prefix and exactly 15 letters and digits."""
    return f"{prefix}_{hashlib.sha256(f'{prefix} {name}'.encode()).hexdigest()[:15]}"


def unpiped(markup: str) -> str:
    """Qualtrics would fill in anything that looks like ${...}."""
    return markup.replace("$", "&#36;")


def as_html(text: str) -> str:
    return unpiped(html.escape(text, quote=False)).replace("\n", "<br>")


def question(qid: str, tag: str, markup: str, kind: str, selector: str, **more: Any) -> Json:
    summary = " ".join(html.unescape(strip_tags(markup.replace("<", " <"))).split())
    return {
        "QuestionText": markup,
        "DefaultChoices": False,
        "DataExportTag": tag,
        "QuestionID": qid,
        "QuestionType": kind,
        "Selector": selector,
        "DataVisibility": {"Private": False, "Hidden": False},
        "Configuration": USE_TEXT,
        "QuestionDescription": Truncator(summary).chars(99, truncate="..."),
        "Validation": {"Settings": {"Type": "None"}},
        "GradingData": [],
        "Language": [],
        "NextChoiceId": len(more.get("Choices", [])) + 1,
        "NextAnswerId": len(more.get("Answers", [])) + 1,
    } | more


def _displayed(texts: Sequence[str], **more: Any) -> Json:
    return {
        key: {"Display": as_html(text), **more} for key, text in counted_from_one(texts).items()
    }


def listed(part: str, texts: Sequence[str], **more: Any) -> Json:
    """A question's "Choice"s, or a matrix's "Answer"s."""
    return {f"{part}s": _displayed(texts, **more), f"{part}Order": [*range(1, len(texts) + 1)]}


def choice(
    qid: str, tag: str, markup: str, texts: Sequence[str], selector: str, **more: Any
) -> Json:
    more = {"SubSelector": "TX"} | listed("Choice", texts) | more
    return question(qid, tag, markup, "MC", selector, **more)


def slider(
    qid: str, tag: str, markup: str, statement: str, points: range, ends: Sequence[str]
) -> Json:
    steps = len(points) - 1
    lines = next(count for count in range(10, 0, -1) if steps % count == 0)
    configuration = USE_TEXT | {
        **{"CSSliderMin": points[0], "CSSliderMax": points[-1], "GridLines": lines},
        **{"NumDecimals": "0", "ShowValue": True, "MobileFirst": True},
        **dict.fromkeys(["SnapToGrid", "CustomStart", "NotApplicable"], False),
    }
    more = {"Labels": _displayed(ends) if any(ends) else [], "Validation": forced()}
    more |= listed("Choice", [statement])
    return question(qid, tag, markup, "Slider", "HSLIDER", Configuration=configuration, **more)


def forced(**settings: str) -> Json:
    rule = {"ForceResponse": "ON", "ForceResponseType": "ON", "Type": "None"}
    return {"Settings": rule | settings}


def timer(qid: str, tag: str) -> Json:
    configuration = USE_TEXT | {"MinSeconds": "0", "MaxSeconds": "0"}
    payload = question(qid, tag, "Timing", "Timing", "PageTimer", Choices=_displayed(TIMES))
    del payload["Validation"]
    return payload | {"Configuration": configuration}


def embedded_field(name: str) -> Json:
    """Filled from the link's parameter of that name."""
    return {
        "Description": name,
        "Type": "Recipient",
        "Field": name,
        "VariableType": "String",
        "DataVisibility": [],
        "AnalyzeText": False,
    }


def unless_first_choice(qid: str) -> Json:
    """A branch's logic. Testing that "agree" is not selected also catches a blank."""
    locator = f"q://{qid}/SelectableChoice/1"
    expression = {
        "LogicType": "Question",
        "QuestionID": qid,
        "QuestionIsInLoop": "no",
        "ChoiceLocator": locator,
        "Operator": "NotSelected",
        "QuestionIDFromLocator": qid,
        "LeftOperand": locator,
        "Type": "Expression",
        "Description": "If consent is not given",
    }
    return {"0": {"0": expression, "Type": "If"}, "Type": "BooleanExpression"}
