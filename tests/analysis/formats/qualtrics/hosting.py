"""A stand-in for Qualtrics, which knows a survey only by its QSF.

A test holds its columns to the real export of a real QSF. That has no slider, and a Likert matrix
in the place of MaxDiff.
"""

import html
import json
import re


def payloads(qsf, element):
    return [entry["Payload"] for entry in qsf["SurveyElements"] if entry["Element"] == element]


def text_of(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup.replace("<br>", "\n")))


def columns(question, clicks=(), as_text=False):
    """Each column's name, label, ids and cell. `clicks` are the choices ticked, by their text.

    In a matrix they are the statements under each scale point, and on a slider its value.
    """
    tag, qid, text = question["DataExportTag"], question["QuestionID"], question["QuestionText"]
    kind = question["QuestionType"]
    keys = [*map(str, question.get("ChoiceOrder") or question.get("Choices") or ())]
    shown = {key: question["Choices"][key]["Display"] for key in keys}
    # Multiple choice numbers its columns by their ids, and the others by their places.
    names = {key: key if kind == "MC" else str(at) for at, key in enumerate(keys, 1)}

    def column(name, label, cell, import_id, **more):
        ids = json.dumps({"ImportId": import_id, **more}, separators=(",", ":"))
        return tag + name, text_of(text) + label, ids, cell

    def cell(key, displays):
        return displays[key] if as_text else question.get("RecodeValues", {}).get(key, key)

    ticked = [key for click in clicks for key in keys if text_of(shown[key]) == click]
    if kind == "Timing":
        for time in shown.values():
            import_id = f"{qid}_{time.upper().replace(' ', '_')}"
            yield column(f"_{time}", f" - {time}", "2.5" * bool(clicks), import_id)
    elif kind == "MC" and question["Selector"].startswith("SA"):
        yield column("", "", cell(ticked[0], shown) if clicks else "", qid)
    elif kind == "MC":
        for key in keys:
            given = (shown[key] if as_text else "1") * (key in ticked)
            yield column(f"_{key}", f" - {shown[key]}", given, qid, choiceId=key)
    elif kind in ("Matrix", "Slider"):
        points = {key: point["Display"] for key, point in question.get("Answers", {}).items()}
        given = {key: cell(point, points) for key, point in zip(ticked, points, strict=False)}
        for key in keys:
            value = "".join(clicks) if kind == "Slider" else given.get(key, "")
            yield column(f"_{names[key]}", f" - {shown[key]}", value, f"{qid}_{key}")
    for place, key in enumerate(keys if "Randomization" in question else ()):
        label, backwards = f" - Display Order - {shown[key]}", str(len(keys) - place) * bool(clicks)
        yield column(f"_DO_{names[key]}", label, backwards, f"{qid}_DO", choiceId=names[key])


def collected(qsf, people, as_text=False):
    """The rows of an export. Each person has their clicks under the questions' tags."""

    language = qsf.get("SurveyEntry", {}).get("SurveyLanguage", "EN")
    consent = [each for each in payloads(qsf, "SQ") if each["DataExportTag"] == "consent"]
    agreeing = [text_of(each["Choices"]["1"]["Display"]) for each in consent]

    def own(number, clicks):
        yield "ResponseId", "Response ID", '{"ImportId":"_recordId"}', f"R_{number}"
        yield "Finished", "Finished", '{"ImportId":"finished"}', "True" if as_text else "1"
        yield "UserLanguage", "User Language", '{"ImportId":"userLanguage"}', language
        clicks = {"consent": agreeing} | clicks
        for question in payloads(qsf, "SQ"):
            tag = question["DataExportTag"].removesuffix("_time")
            yield from columns(question, clicks.get(tag, ()), as_text)

    tables = [[*map(list, zip(*own(*person), strict=True))] for person in enumerate(people, 1)]
    return tables[0][:3] + [table[3] for table in tables]
