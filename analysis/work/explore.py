"""The jobs that go past the paper. Each draws its result once, for its page to show."""

from pathlib import Path
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse

from analysis.work.stamp import Stamped, stamp
from predictor.jobs import Result, Run, go_to, work
from predictor.models import Job
from predictor.previews import NORMS, LanguageForm, norms_file, preview
from predictor.sense.inlining import data_uri
from predictor.sense.phonesthemes.search import Search
from predictor.sense.selection.size import ENOUGH
from predictor.sense.words.languages import LANGUAGES
from sense_study.survey.studies.access import Actor, Role, needs, study_named

DRAWN = "outcome.html"
ROWS_SHOWN = 25
"""Of phonesthemes, per modality. The download has them all."""


@work(
    "compare",
    Job.Lane.LONG,
    holds_answers=lambda job: not job.params["simulated"],
    refusal=needs(Role.VIEWER),
    shared=True,
)
def compare_models(run: Run, slug: str, models: list[str], simulated: bool) -> Stamped:
    from analysis.explore.comparing import WARNING, compare_study, save_comparison
    from analysis.stats.comparison.summary import comparison_findings

    study = study_named(slug)
    before = stamp(study, simulated)
    comparison = compare_study(study, models, simulated, run.progress)
    drawn = _finish(
        run,
        reverse("explore:compare", args=[slug]),
        "admin/explore/compare_outcome.html",
        save_comparison(comparison, run.folder, simulated),
        warning=WARNING if simulated else "",
        findings=comparison_findings(comparison),
        models=comparison.models.to_dict("records"),
        differences=comparison.differences.to_dict("records"),
    )
    return {**drawn, "stamp": before}


@work("learn", Job.Lane.LONG, refusal=needs(Role.VIEWER))
def learn_model(run: Run, name: str, keys: list[int], model: str, simulated: bool) -> None:
    from analysis.explore.learning import learn_from

    actor = Actor.of(run.owner)
    studies = [actor.study(Role.EDITOR, pk=key) for key in keys]
    last_step = run.landing_folder(f"models/{name}", go_to("models:detail", name))
    learn_from(name, studies, actor, model, simulated, progress=run.progress, last_step=last_step)


@work("phonesthemes")
def find_phonesthemes(run: Run, layout: dict[str, Any], file: str = "", **settings: Any) -> Result:
    """`file` is the upload's name, which the form recalls after the upload is deleted."""
    from predictor.sense.files.safe_csv import save_table
    from predictor.sense.phonesthemes.figure import phonestheme_figure
    from predictor.sense.phonesthemes.proposal import (
        candidates_in,
        discoveries_note,
        propose_phonesthemes,
    )
    from predictor.sense.plotting import save_figure

    search = Search(**settings, everything=True)
    norms = norms_file(run, layout)
    table = propose_phonesthemes(norms, search, run.progress)
    found, candidates = table[table["q"] < search.fdr], candidates_in(table, search.fdr)
    files = {"phonesthemes.csv": found, "every_test.csv": table}
    for name, rows in files.items():
        save_table(run.folder / name, rows)
    figures = ["phonesthemes.svg", "phonesthemes.pdf"] if len(candidates) else []
    if figures:
        save_figure(phonestheme_figure(candidates), run.folder / "phonesthemes")

    def shown(rows: Any, modality: str) -> list[dict[str, Any]]:
        return rows[rows["modality"] == modality].head(ROWS_SHOWN).to_dict("records")

    affixes = found[found["affix"] & (found["effect"] > 0)]
    return _finish(
        run,
        reverse("explore:phonesthemes"),
        "admin/explore/phonesthemes_outcome.html",
        [*files, *figures],
        notes=[discoveries_note(table, search), " ".join(norms.notes)],
        modalities={
            name: shown(candidates, name) + shown(affixes, name)[:5] for name in norms.table
        },
        language=search.language,
        testable=not search.language or search.language in LANGUAGES,
        any_rows=len(candidates) + len(affixes),
    )


@preview(
    "check_phonesthemes", find_phonesthemes, "Find phonesthemes", {"norms": NORMS}, LanguageForm
)
def check_norms(run: Run, layout: dict[str, Any], file: str, **settings: Any) -> None:
    from predictor.sense.phonesthemes.proposal import check_words

    check_words(norms_file(run, layout), Search(**settings))


@work("power", holds_answers=lambda job: bool(job.params["study"]), refusal=needs(Role.VIEWER))
def simulate_power(
    run: Run,
    effect: float | None,
    study: str | None,
    modality: str,
    plan: dict,
    design: str | None = None,
    predictor: str = "",
    **sds: float | None,
) -> Result:
    from analysis.planning.power import chosen_effect, chosen_plan, save_power
    from analysis.stats.power.simulation import power_table
    from analysis.stats.power.summary import power_findings, power_tests

    target, earlier = (study_named(slug) if slug else None for slug in (design, study))
    predictors = [predictor] if predictor else []
    planned = chosen_plan(target, earlier, predictors, **plan)
    chosen = chosen_effect(target, earlier, effect, modality, predictors, run.progress, **sds)
    table = power_table(chosen, planned, progress=run.progress)
    return _finish(
        run,
        reverse("explore:power"),
        "admin/explore/power_outcome.html",
        save_power(table, planned, run.folder),
        findings=power_findings(table, chosen, planned),
        enough=ENOUGH,
        samples=table["participants"].unique().tolist(),
        grids={
            title: table.groupby("questions")[column].agg(list).to_dict()
            for column, title in power_tests(planned).items()
        },
    )


def _finish(run: Run, url: str, template: str, files: list[str], **context: Any) -> Result:
    """The result of a job that has written `files`. The SVG among them is the `figure`."""
    for name in files:
        if Path(name).suffix == ".svg":
            context["figure"] = data_uri((run.folder / name).read_bytes())
    (run.folder / DRAWN).write_text(render_to_string(template, context), encoding="utf-8")
    return {"url": f"{url}?job={run.pk}", "redirect": True, "files": files}
