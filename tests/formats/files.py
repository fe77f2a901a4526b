"""Small files for tests, saved in the ways that people save them."""

import csv
import io
import json
import zipfile

import openpyxl

from analysis.formats.importing.plan import plan_import
from analysis.formats.qualtrics.response_file import Hints
from predictor.stimuli import DESIGN_COLUMNS
from tests.helpers import run

PROMPT = "Pick two"
WORDS = {"Q1": ["null", "nan", "blé", "true"], "Q2": ["None", "NA", "zib-zab", "zab"]}
DESIGN = [DESIGN_COLUMNS] + [
    [tag, "auditory", PROMPT, word, "target" if at < 2 else "distractor", f"0.{8 - 2 * at}"]
    for tag, words in WORDS.items()
    for at, word in enumerate(words)
]


def as_text(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def as_workbook(*sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(out)
    return out.getvalue()


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


SAVES = {
    "utf-8": lambda rows: as_text(rows).encode(),
    "bom": lambda rows: as_text(rows).encode("utf-8-sig"),
    "utf-16-tabs": lambda rows: as_text(rows, "\t").encode("utf-16"),
    "cp1252-semicolons": lambda rows: as_text(rows, ";").encode("cp1252"),
    "old-mac-lines": lambda rows: as_text(rows).replace("\r\n", "\r").encode(),
    "sep-line": lambda rows: f"sep=;\r\n{as_text(rows, ';')}".encode(),
    "title": lambda rows: as_text([["My study, second wave"], [], *rows, [""] * 3]).encode(),
    "margins": lambda rows: as_text([["", *row, ""] for row in rows]).encode(),
    "xlsx": as_workbook,
    "zip": lambda rows: zipped({"Survey.csv": as_text(rows), "__MACOSX/._Survey.csv": "\0"}),
}


def save(folder, rows, how="utf-8", name="file.csv"):
    path = folder / name
    path.write_bytes(rows if isinstance(rows, bytes) else SAVES[how](rows))
    return path


def ids(import_id, **more):
    return json.dumps({"ImportId": import_id, **more})


def bring_in(folder, rows, how="utf-8", slug="mine", design=DESIGN, **hints):
    """Import the rows, and return the plan with its study."""
    files = save(folder, design, name="design.csv"), save(folder, rows, how, "responses.csv")
    plan = plan_import(slug, *files, hints=Hints(**hints))
    plan.study = plan.carry_out()
    return plan


def picks(study, simulated=False):
    """Each person's (question, order, picks), in the order shown."""
    return {
        person.response_id: list(
            person.trials.order_by("position").values_list("question__tag", "order", "picks")
        )
        for person in study.participants.people(simulated)
    }


def export(folder, slug, format, *options):
    path = folder / f"{slug}.{format}{'.csv' * (format == 'qualtrics')}"
    run("export", slug, "--format", format, "--out", path, *options)
    return path


def records(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
