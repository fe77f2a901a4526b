import csv
from pathlib import Path

from predictor.models.media import media_folder
from tests.helpers import run


def listing(study):
    """By item, as `media` prints it."""
    return {row["item"]: row for row in csv.DictReader(run("media", study.slug).out.splitlines())}


def states(study):
    return {item: row["state"] for item, row in listing(study).items()}


def contents(study):
    rows = listing(study).items()
    return {item: Path(row["file"]).read_bytes() for item, row in rows if row["file"]}


def stored_files():
    return len(list(media_folder().glob("*")))


def actions(study):
    return list(study.audit_events.order_by("pk").values_list("action", flat=True))[1:]
