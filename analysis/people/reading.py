"""A study's stored answers, as the tables that `analysis.stats` takes.

Reads are short and hold no cursor open, because on SQLite a long read blocks participants' writes.
"""

from collections.abc import Iterable, Iterator

import pandas as pd
from django.db.models import QuerySet

from analysis.stats.responses import Responses
from predictor.bulk import batches
from predictor.sense.progress import Progress, silent
from predictor.sense.questions.measures import with_measures
from predictor.stimuli import design_table
from sense_study.survey.models import Participant, Study, Trial

PEOPLE_AT_ONCE = 500


def in_chunks(participants: QuerySet[Participant], *fields: str) -> Iterator[pd.DataFrame]:
    """These fields for a few hundred people at a time, indexed by primary key, in its order."""
    # One quick pass for the keys: paging by `pk > last` makes SQLite sort the study each time.
    keys = sorted(participants.order_by().values_list("pk", flat=True))
    for batch in batches(keys, PEOPLE_AT_ONCE):
        some = participants.filter(pk__in=batch)
        rows = list(some.order_by("pk").values_list("pk", *fields))
        yield pd.DataFrame(rows, columns=["pk", *fields]).set_index("pk")


def trial_table(people: Iterable[int], *fields: str) -> pd.DataFrame:
    """`participant` and these fields, for every trial of one chunk of people, in order."""
    trials = Trial.objects.filter(participant__in=list(people)).order_by("participant", "position")
    rows = list(trials.values_list("participant", *fields))
    return pd.DataFrame(rows, columns=["participant", *fields])


def load_responses(study: Study, simulated: bool = False, progress: Progress = silent) -> Responses:
    """The answers of everyone whom the inclusion rule admits."""
    return responses_of(study, study.participants.people(simulated).usable(), progress)


def responses_of(
    study: Study, participants: QuerySet[Participant], progress: Progress = silent
) -> Responses:
    """These people's answers, without attention checks. `people` holds their primary keys."""
    total, done = participants.count(), 0
    chunks = [pd.DataFrame(columns=["participant", "question", "picks"], dtype="int64")]
    for people in in_chunks(participants):
        progress("Reading the answers", done, total)
        chunks.append(trial_table(people.index, "question", "picks").dropna().astype("int64"))
        done += len(people)
    trials = pd.concat(chunks)
    tags = dict(study.stimuli.questions.values_list("pk", "tag"))
    trials["question"] = trials["question"].astype("category").cat.rename_categories(tags)
    simulated = participants.filter(kind=Participant.Kind.SIMULATED).exists()
    return Responses.from_trials(study_design(study), trials, simulated)


def study_design(study: Study) -> pd.DataFrame:
    """The design format, with the stored variables and the measures that can be worked out."""
    return with_measures(design_table(study.stimuli, details=True), study.stimuli.provenance)
