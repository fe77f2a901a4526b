"""An import from a table of trials, into a new study or one that exists."""

import hashlib
from pathlib import Path

import numpy as np

from analysis.formats.found import Found, Response
from analysis.formats.importing.contents import Import
from analysis.formats.importing.designs import plan_design
from analysis.formats.importing.languages import take_language
from analysis.formats.importing.plan import add_people, settle_wording
from analysis.formats.trials.reading import trials_in
from analysis.formats.trials.roles import Told
from analysis.formats.trials.table import Trials
from analysis.stats.groups import firsts, groups_of
from predictor.sense.errors import SenseError
from predictor.sense.files.downloads import file_hash
from predictor.sense.files.reading import Reading
from predictor.sense.files.roles import File, TableFile
from predictor.sense.progress import Progress
from sense_study.survey.models import Study
from sense_study.survey.models.participant import Answer
from sense_study.survey.studies.creating import check_new_slug

_RECRUITER_ID = r"[0-9a-f]{24}|[0-9a-f]{32}|A(?=.*\d)(?=.+[A-Z])[0-9A-Z]{11,13}"
"""Prolific's, CloudResearch Connect's and MTurk's."""


def plan_trials(
    slug: str,
    path: TableFile,
    told: Told,
    items: File | None,
    design: File | None,
    progress: Progress,
    language: str = "",
) -> Import:
    """The questions are those of the study if it exists, or of `design`, or else the table's."""
    if design or Study.objects.filter(slug=slug).exists():
        plan = plan_design(slug, design)
        if items and plan.study:
            raise SenseError(
                f"The study {slug!r} exists, and its items cannot be changed.", "items"
            )
        trials, reading = trials_in(path, told, items, plan.design, progress)
    else:
        check_new_slug(slug)
        trials, reading = trials_in(path, told, items, None, progress)
        plan = Import(slug, None, trials.design, {"imported": {}}, 1)
    if plan.study is None:
        plan.design = trials.design
        plan.provenance["imported"]["trials_sha256"] = file_hash(Path(path))
        plan.settings["background_questions"] = "\n".join(trials.background)
    take_language(plan, language)
    _hide_recruiter_ids(trials, reading)
    add_people(plan, Found(reading, _responses(trials), bool(trials.trial.all())))
    settle_wording(plan)
    return plan


def _hide_recruiter_ids(trials: Trials, reading: Reading) -> None:
    """A response's id is in every export. A hash still tells who was imported before."""
    ids = trials.people["response_id"]
    if (known := ids.str.fullmatch(_RECRUITER_ID, case=False)).any():
        digests = ids.map(lambda each: hashlib.sha256(each.lower().encode()).hexdigest()[:15])
        trials.people["response_id"] = ids.mask(known, "R_" + digests)
        reading.notes.append(
            f"Ids that look like a recruiter's are stored as a hash: {known.sum():,}."
        )


def _responses(trials: Trials) -> list[Response]:
    pattern = groups_of(*trials.places.T)
    orders = np.array([_order(places) for places in trials.places[firsts(pattern)]], object)
    times = [
        None if ms < 0 else ms
        for ms in np.nan_to_num(trials.response_ms, nan=-1).astype(int).tolist()
    ]
    answers = list(
        map(Answer, trials.question.tolist(), orders[pattern], trials.picks.tolist(), times)
    )
    starts = [*firsts(trials.person), len(answers)]
    undated: dict[str, object] = {"background": {}, "last_seen_at": None}
    return [
        Response(trials.row[start], answers[start:end], undated | fields, [])
        for fields, start, end in zip(
            trials.people.to_dict("records"), starts, starts[1:], strict=False
        )
    ]


def _order(places: np.ndarray) -> str:
    """The options as they were shown, if each has its place."""
    count = np.count_nonzero(places)
    whole = sorted(places[:count]) == list(range(1, count + 1))
    return ",".join(map(str, places[:count].argsort())) if whole else ""
