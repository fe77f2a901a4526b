"""The bodies of this app's jobs."""

from typing import Any

from django.urls import reverse

from predictor.jobs import Result, Run, work
from predictor.sense.errors import SenseError
from predictor.sense.selection.settings import Settings
from sense_study.survey.models import Study
from sense_study.survey.recruitment import sona
from sense_study.survey.studies import lifecycle
from sense_study.survey.studies.access import Role, visible_studies
from sense_study.survey.studies.creating import check_new_slug
from sense_study.survey.studies.designing import design_study
from sense_study.survey.studies.vetoes import veto_words


@work("design")
def design(run: Run, slug: str, title: str, pool: str, **settings: Any) -> Result:
    from predictor.sense.pools.pool import load_pool

    if _still_to_make(run, slug):
        words = load_pool(pool)
        design_study(slug, words, Settings(**settings), run.owner, run.progress, title=title)
    return {
        "message": f"The draft {slug} is ready.",
        "url": reverse("stimuli:review", args=[slug]),
        "link_text": "Review its words",
        "redirect": True,
    }


@work("design_forms")
def design_forms(
    run: Run, slug: str, title: str, hypotheses: list[str], model: str, **shape: Any
) -> Result:
    from sense_study.survey.studies.form_studies import design_form_study

    if _still_to_make(run, slug):
        settings = Settings(**shape)
        design_form_study(slug, hypotheses, settings, model, run.owner, run.progress, title=title)
    return {"url": reverse("stimuli:review", args=[slug]), "redirect": True}


@work("veto")
def veto(run: Run, study_id: int, words: list[str]) -> Result:
    study = visible_studies(run.owner, Role.EDITOR).filter(pk=study_id).first()
    if study is None:
        raise SenseError("The study was deleted, or you no longer edit it.")
    return {
        "message": veto_words(study, words, run.owner, run.progress),
        "url": reverse("stimuli:review", args=[study.slug]) + "#vetoes",
        "link_text": "Back to the stimuli",
        "redirect": True,
    }


@work("delete_study")
def delete_study(run: Run, pk: int) -> Result:
    """A job, because a rehearsal may have left a million simulated answers."""
    for study in Study.objects.filter(pk=pk):
        lifecycle.delete_study(study, run.progress)
    return {"message": "The study is deleted.", "url": reverse("study:list"), "redirect": True}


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
