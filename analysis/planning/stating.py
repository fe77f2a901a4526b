"""Stating a draft's planned analysis, from the admin or the command line."""

from typing import Any

from django.db import transaction

from analysis.people.reading import study_design
from analysis.stats.effects.terms import main_model
from analysis.stats.power.layout import layouts
from analysis.stats.simulation import Effect
from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_PLAN_LENGTH
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit


def checked(study: Study, **changes: Any) -> dict[str, Any]:
    """Any of `hypothesis`, `predictors` and `expected_effect`, as `state_plan` takes them.

    A plan that the questions cannot test would be found out only after it was fixed.
    """
    if len(changes.get("hypothesis", "")) > MAX_PLAN_LENGTH:
        raise SenseError(f"The hypothesis can have {MAX_PLAN_LENGTH:,} characters.")
    if changes.get("expected_effect") is not None:
        Effect(changes["expected_effect"])
    if predictors := changes.get("predictors"):
        design = study_design(study)
        changes["predictors"] = model = main_model(design, predictors)
        for at in range(len(model)):
            layouts(design, model[at:] + model[:at])
    return changes


@transaction.atomic
def state_plan(study: Study, actor: Actor, changes: dict[str, Any]) -> None:
    study.lock()
    if study.frozen:
        raise SenseError(
            "The study is no longer a draft, so its plan cannot change. To plan anew, copy it."
        )
    if changed := [name for name, value in changes.items() if getattr(study, name) != value]:
        for name in changed:
            setattr(study, name, changes[name])
        study.save(update_fields=changed)
        audit(study, actor, "changed the plan", ", ".join(changed).replace("_", " "))
