"""Which analysis was planned, and what departs from the plan."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pandas as pd
from django.db.models import Q
from django.utils.dateformat import format as format_date

from analysis.stats.cause import drawn_to, named
from analysis.stats.effects.terms import is_of_cue, main_model, variable
from analysis.stats.power.plan import tests_in
from predictor.sense.questions.design import task_of
from predictor.sense.wording import counted
from sense_study.survey.models import Participant, Study
from sense_study.survey.models.study import RULES

NO_PLAN = "No analysis plan is on record from before these answers were collected."


class PlannedAnalysis(NamedTuple):
    exists: bool
    predictors: tuple[str, ...]
    """To analyse with: those asked for, or else the plan's. Empty means the design's own."""
    confirmatory: tuple[str, ...]
    """The variables whose effects, in that analysis, are the planned test."""
    hypothesis: str
    statement: str
    departures: list[str]


def planned_analysis(
    study: Study, design: pd.DataFrame, predictors: Sequence[str] = (), simulated: bool = False
) -> PlannedAnalysis:
    """A draft's rehearsal shows the plan that opening would fix."""
    rehearsed = simulated and not study.frozen
    plan = study.present_plan() if rehearsed else study.fixed_plan
    if plan is None:
        return PlannedAnalysis(False, tuple(predictors or study.predictors), (), "", NO_PLAN, [])

    planned = main_model(design, plan["predictors"])
    stated = told(design, plan["predictors"])
    if not study.opened_at:
        statement = f"The planned analysis, which opening the study will fix, is {stated}."
    else:
        day = format_date(study.opened_at, "j F Y")
        statement = (
            f"The analysis was fixed when the study opened, on {day}, together with the exclusion "
            f"rules{' and the sample size' * bool(plan['quota'])}. It is {stated}."
        )
    departures = [] if simulated else [*_of_size(study, plan), *_of_people(study, plan)]
    other = bool(predictors) and (
        set(main_model(design, predictors)) != set(planned)
        or tests_in(design, predictors) != tests_in(design, plan["predictors"])
    )
    if other:
        instead = told(design, predictors)
        departures.insert(0, f"What is reported here is not the planned analysis, but {instead}.")
    return PlannedAnalysis(
        exists=True,
        predictors=tuple(predictors or plan["predictors"]),
        confirmatory=() if other else tuple(planned),
        hypothesis=plan["hypothesis"],
        statement=statement,
        departures=departures,
    )


def told(design: pd.DataFrame, predictors: Sequence[str]) -> str:
    """What the report does with these predictors, or with none."""
    model, score = main_model(design, predictors), task_of(design).score_name
    if not model:
        return "a description of the item scores, with no test"
    if "form" in tests_in(design, predictors):
        return f"a test, for each form, of whether the words that have it differ in {score}"
    together = ", in one model" * (len(model) > 1)
    if is_of_cue(design, model[0]):
        return f"a test of whether the answer depends on the cue’s {named(model)}{together}"
    return f"a test of whether an item’s {score} depends on {named(model)}{together}"


def expectation(design: pd.DataFrame, predictors: Sequence[str], r: float | None) -> str:
    """What the sign of an expected effect says, so that a wrong one is noticed."""
    if not (r and (model := main_model(design, predictors))):
        return ""
    values, what = variable(design, model[0]).values, "scores"
    if is_of_cue(design, model[0]):
        what = f"the score of “{drawn_to(design).max()}”"
    if values.dtype.kind == "f":
        return f"We expect {what} to {'rise' if r > 0 else 'fall'} with {named(model[:1])}."
    levels = (f"“{level}”" for level in sorted(values.dropna().unique(), reverse=r > 0))
    return f"We expect {what} to be higher for {' than for '.join(levels)}."


def _people(count: int) -> str:
    return counted(count, "person", "people")


def _of_size(study: Study, plan: dict[str, Any]) -> Iterator[str]:
    usable, wanted = study.participants.people().usable().count(), plan["quota"]
    if not wanted:
        yield "No sample size was fixed when the study opened."
        return
    if study.quota != wanted:
        now = f"changed to {study.quota:,}" if study.quota else "removed"
        yield f"The quota of {wanted:,} was {now} after the study opened."
    if usable != wanted:
        early = " The study has not closed." * (study.state != Study.State.CLOSED)
        yield f"The plan was for {_people(wanted)}, and this analysis has {usable:,}.{early}"


def _of_people(study: Study, plan: dict[str, Any]) -> Iterator[str]:
    if any(getattr(study, name) != plan[name] for name in RULES):
        yield "The exclusion rules were changed after the study opened."
    people = study.participants.people()
    broke_a_rule = Q(pk__in=[])
    if plan["exclude_speeders"]:
        broke_a_rule |= Q(flag_speeding=True)
    if plan["exclude_same_positions"]:
        broke_a_rule |= Q(flag_same_positions=True)
    if plan["exclude_after_failed_checks"]:
        broke_a_rule |= Q(failed_checks__gte=plan["exclude_after_failed_checks"])
    by_hand = people.finished().exclude(excluded_reason="").exclude(broke_a_rule)
    if count := by_hand.count():
        yield f"The researchers excluded {_people(count)} whom the planned rules keep."
    if count := people.usable().filter(broke_a_rule).count():
        yield f"The analysis includes {_people(count)} whom the planned rules exclude."
    if count := people.usable().filter(kind=Participant.Kind.IMPORTED).count():
        yield (
            f"The answers of {_people(count)} were imported from a file, and may have been "
            "collected before the plan was fixed."
        )
