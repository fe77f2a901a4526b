"""A small design, and ways to bring responses to it in and out."""

import csv
import json

from analysis.formats.importing.plan import plan_import
from analysis.formats.qualtrics.rows import Hints
from predictor.sense.questions.design import DESIGN_COLUMNS
from sense_study.survey.studies.access import COMMAND_LINE
from tests.helpers import run
from tests.predictor.sense.files.saving import save

PROMPT = "Pick two"
WORDS = {"Q1": ["null", "nan", "blé", "true"], "Q2": ["None", "NA", "zib-zab", "zab"]}
DESIGN = [DESIGN_COLUMNS] + [
    [tag, "auditory", PROMPT, word, "target" if at < 2 else "distractor", f"0.{8 - 2 * at}"]
    for tag, words in WORDS.items()
    for at, word in enumerate(words)
]


def ids(import_id, **more):
    return json.dumps({"ImportId": import_id, **more})


def bring_in(folder, rows, how="utf-8", slug="mine", design=DESIGN, **hints):
    """Import the rows, and return the plan with its study."""
    files = save(folder, design, name="design.csv"), save(folder, rows, how, "responses.csv")
    plan = plan_import(slug, *files, hints=Hints(**hints))
    plan.study = plan.carry_out(COMMAND_LINE)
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
