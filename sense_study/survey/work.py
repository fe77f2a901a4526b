"""The bodies of this app's jobs."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.urls import reverse

from predictor.jobs import Result, Run, enqueue, go_to, work
from predictor.jobs.removal import sweeping
from predictor.media.stored import clear_orphans
from predictor.models import Job
from predictor.previews import ITEMS, Summary, preview, table_of
from predictor.sense.pools.store import POOLS
from predictor.sense.pools.wanted import wanted_pool
from predictor.sense.selection.settings import Settings
from predictor.sense.selection.size import PEOPLE, sized
from sense_study.survey.media.speaking import speak_study
from sense_study.survey.media.uploading import upload_media
from sense_study.survey.models import Study
from sense_study.survey.recruitment import sona
from sense_study.survey.studies import backstage, lifecycle
from sense_study.survey.studies.access import Actor, Role, needs


@work("design")
def design(
    run: Run,
    slug: str,
    title: str,
    pool: str,
    exclude_study: Sequence[str] = (),
    people: int = PEOPLE,
    language: str = "",
    **settings: Any,
) -> None:
    from predictor.sense.pools.pool import load_pool
    from predictor.sense.pools.providing import pool_for
    from predictor.work.shared_pool import shared_workshop
    from sense_study.survey.studies.designing import design_study, words_of_studies

    actor, wanted = Actor.of(run.owner), wanted_pool(language, pool=pool)
    if wanted.is_stored:
        words = load_pool(wanted.pool)
    else:
        with shared_workshop(run, wanted.model) as shop:
            words = pool_for(wanted, slug, run.progress, shop)
    chosen, or_fewer = sized(words.dimensions, people, **settings), not settings.get("questions")
    excluded = words_of_studies(exclude_study, actor)
    last_step = run.landing(go_to("stimuli:review", slug))
    fields: dict[str, Any] = {"title": title, "last_step": last_step}
    design_study(slug, actor, words, chosen, run.progress, excluded, people, or_fewer, **fields)


@work("design_forms", Job.Lane.LONG)
def design_forms(
    run: Run,
    slug: str,
    title: str,
    hypotheses: list[str],
    model: str,
    language: str = "",
    **shape: Any,
) -> None:
    from sense_study.survey.studies.designing import design_form_study

    actor, settings = Actor.of(run.owner), Settings(**shape)
    last_step = run.landing(go_to("stimuli:review", slug))
    design_form_study(
        slug,
        actor,
        hypotheses,
        settings,
        model,
        run.progress,
        language,
        title=title,
        last_step=last_step,
    )


@work("compose")
def compose(run: Run, slug: str, **chosen: Any) -> None:
    from predictor.sense.composing.composition import Composition
    from sense_study.survey.studies.composing import compose_study

    asked = Composition(**chosen, items=table_of(run, "items"), media=run.upload("media"))
    notes: list[str] = []

    def result() -> Result:
        draft = go_to("stimuli:review", slug)
        if not notes:
            return draft
        return {"url": draft["url"], "message": "\n\n".join(notes), "link_text": "Go to the draft"}

    compose_study(slug, Actor.of(run.owner), asked, notes.append, run.progress, run.landing(result))


@preview("check_compose", compose, "Compose", {"items": ITEMS})
def check_items(run: Run, slug: str, **chosen: Any) -> Summary:
    from predictor.sense.composing.composition import Composition, check_media_names, prepare

    asked = Composition(**chosen, items=table_of(run, "items"), media=run.upload("media"))
    items, plan, *_ = prepare(asked)
    check_media_names(asked, items)
    return Summary([("Size", plan.told())])


@work("veto", refusal=needs(Role.EDITOR))
def veto(run: Run, study_id: int, words: list[str]) -> None:
    from sense_study.survey.studies.vetoes import veto_words

    actor = Actor.of(run.owner)
    study = actor.study(Role.EDITOR, pk=study_id)
    url = reverse("stimuli:review", args=[study.slug]) + "#vetoes"
    veto_words(study, words, actor, run.progress, run.landing({"url": url, "redirect": True}))


@work("add_media", refusal=needs(Role.EDITOR))
def add_media(run: Run, study_id: int) -> None:
    actor, told = Actor.of(run.owner), list[str]()
    study = actor.study(Role.EDITOR, pk=study_id)
    link: Result = {"url": reverse("media:tab", args=[study.slug]), "link_text": "See the items"}
    last_step = run.landing(lambda: link | {"message": "\n\n".join(told)})
    upload_media(study, actor, run.upload("media") or [], run.progress, last_step, told)


@work("speak", refusal=needs(Role.EDITOR))
def speak(run: Run, study_id: int, back: str, **script: Any) -> Result:
    actor = Actor.of(run.owner)
    study = actor.study(Role.EDITOR, pk=study_id)
    result: Result = {"url": back, "redirect": True}
    speak_study(study, actor, progress=run.progress, last_step=run.landing(result), **script)
    return result


@work("delete_study")
def delete_study(run: Run, pk: int) -> None:
    """A job, because a rehearsal may have left a million simulated answers."""
    study = Actor.of(run.owner).study(Role.OWNER, pk=pk)
    lifecycle.delete_study(study, run.landing(go_to("study:list")))


@work("clear_leftovers")
def clear_leftovers(run: Run) -> Result:
    backstage.clear_leftovers()
    return {"message": "Nothing is left of any interrupted import, simulation or deletion."}


@receiver(sweeping)
def _look_for_leftovers(**_: Any) -> None:
    sona.resume_retries()
    clear_orphans()
    if backstage.anything_left() and not Job.due().filter(work=clear_leftovers.name).exists():
        enqueue(clear_leftovers, "Clear up after interrupted work")


@work("grant_credits")
def grant_credits(run: Run, study_id: int, everyone: bool = False) -> Result:
    study = Study.objects.get(pk=study_id)
    granted = sona.grant_credits(study, everyone, run.progress)
    return {
        "message": f"Credit granted: {granted}. Still pending: {study.credits.count()}.",
        "url": study.get_absolute_url(),
        "link_text": "Back to the study",
    }


def lane_for(pool_name: str) -> str:
    """Only a portable pool can rate n-grams without loading its model."""
    portable = POOLS.readable().get(pool_name, {}).get("portable")
    return Job.Lane.QUICK if portable else Job.Lane.LONG
