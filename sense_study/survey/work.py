"""The bodies of this app's jobs."""

from collections.abc import Sequence
from typing import Any

from django.urls import reverse

from predictor.jobs import Result, Run, go_to, work
from predictor.models import Job
from predictor.sense.errors import SenseError
from predictor.sense.pools.store import SHIPPED_POOL
from predictor.sense.selection.settings import Settings
from sense_study.survey.models import Study
from sense_study.survey.recruitment import sona
from sense_study.survey.studies import lifecycle
from sense_study.survey.studies.access import Actor, Role
from sense_study.survey.studies.creating import check_new_slug


@work("design")
def design(
    run: Run, slug: str, title: str, pool: str, exclude_study: Sequence[str] = (), **settings: Any
) -> Result:
    from predictor.sense.pools.pool import load_pool
    from sense_study.survey.studies.designing import design_study, words_of_studies

    if _still_to_make(run, slug):
        actor, words = Actor.of(run.owner), load_pool(pool)
        excluded = words_of_studies(exclude_study, actor)
        design_study(slug, actor, words, Settings(**settings), run.progress, excluded, title=title)
    return go_to("stimuli:review", slug)


@work("design_forms", Job.Lane.LONG)
def design_forms(
    run: Run, slug: str, title: str, hypotheses: list[str], model: str, **shape: Any
) -> Result:
    from sense_study.survey.studies.designing import design_form_study

    if _still_to_make(run, slug):
        actor, settings = Actor.of(run.owner), Settings(**shape)
        design_form_study(slug, actor, hypotheses, settings, model, run.progress, title=title)
    return go_to("stimuli:review", slug)


@work("veto")
def veto(run: Run, study_id: int, words: list[str]) -> Result:
    from sense_study.survey.studies.vetoes import veto_words

    actor = Actor.of(run.owner)
    if not (study := actor.studies(Role.EDITOR).filter(pk=study_id).first()):
        raise SenseError("The study is gone, or you no longer have the editor role.")
    veto_words(study, words, actor, run.progress)
    return {"url": reverse("stimuli:review", args=[study.slug]) + "#vetoes", "redirect": True}


@work("delete_study")
def delete_study(run: Run, pk: int) -> Result:
    """A job, because a rehearsal may have left a million simulated answers."""
    for study in Study.objects.filter(pk=pk):
        lifecycle.delete_study(study, run.progress)
    return go_to("study:list")


@work("grant_credits")
def grant_credits(run: Run, study_id: int, everyone: bool = False) -> Result:
    study = Study.objects.get(pk=study_id)
    granted = sona.grant_credits(study, everyone, run.progress)
    return {
        "message": f"Credit granted: {granted}. Still pending: {study.credits.count()}.",
        "url": study.get_absolute_url(),
        "link_text": "Back to the study",
    }


def _still_to_make(run: Run, slug: str) -> bool:
    """A job whose worker died just after saving the study must not then find the name taken."""
    own = Study.objects.filter(slug=slug, memberships__user=run.owner)
    if run.checkpoint.get("name_was_free") and own.exists():
        return False
    check_new_slug(slug)
    run.save_checkpoint(name_was_free=True)
    return True


def lane_for(pool_name: str) -> str:
    """Only the shipped pool can rate n-grams without loading its model."""
    return Job.Lane.QUICK if pool_name == SHIPPED_POOL else Job.Lane.LONG
