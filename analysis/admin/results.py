"""A study's Results tab: the latest report, of real people or of a rehearsal."""

from typing import Any

from django import forms
from django.http import (
    FileResponse,
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    QueryDict,
)
from django.shortcuts import redirect
from django.urls import path
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from analysis.admin.planning.rehearsal import SimulationForm
from analysis.stats.defaults import MIN_WORDS
from analysis.work.reports import (
    ARCHIVE,
    BODY,
    build_rehearsal,
    build_report,
    clear_rehearsal,
    reports,
    simulate_people,
)
from analysis.work.stamp import out_of_date
from predictor.models import Job, Option
from predictor.sense.questions.design import TARGET
from sense_study.survey.admin.tabs import Access, study_view
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Role

BUTTONS = {
    ARCHIVE: "Download everything (ZIP)",
    "report.html": "Download the report (HTML)",
    "manuscript.docx": "Method and Results (Word)",
}


class ReportForm(forms.Form):
    predictors = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Variables of the items to test together. With none ticked, the report runs the "
        "planned analysis, or else tests the rating and the role. Any other is exploratory.",
    )
    min_words = forms.IntegerField(
        label="Words per letter sequence",
        initial=MIN_WORDS,
        min_value=2,
        max_value=1000,
        help_text="A sequence is analysed if at least this many of a modality’s words hold it.",
    )

    def __init__(self, study: Study, latest: Job | None, data: QueryDict | None = None) -> None:
        super().__init__(data, initial=latest.params if latest else {})
        options = Option.objects.filter(question__stimuli=study.stimuli_id)
        own = {"rating": options.exclude(rating=None), "role": options.filter(role=TARGET)}
        names = [name for name, having in own.items() if having.exists()]
        if "rating" not in names:
            self.fields["min_words"].widget = forms.HiddenInput()
        known = latest and latest.result.get("variables")
        names += known or [*study.stimuli.variables, "length"]
        self.fields["predictors"].choices = {name: name for name in names}  # type: ignore[attr-defined]


@study_view(changes=Role.VIEWER)
def report(request: HttpRequest, study: Study, access: Access, simulated: bool) -> HttpResponse:
    """Any member may read the report, and build it again."""
    if request.method != "POST":
        return _tab(access, simulated)
    form = ReportForm(study, _latest(study, simulated), request.POST)
    if not form.is_valid():
        return _tab(access, simulated, form=form)
    work = build_rehearsal if simulated else build_report
    title = f"Report on {'the simulation of ' * simulated}{study.slug}"
    return access.start(work, title, {"study_id": study.pk} | form.cleaned_data)


@study_view()
@require_POST
def simulate(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    form = SimulationForm(study, request.POST)
    if not form.is_valid():
        return _tab(access, True, simulation_form=form)
    latest = _latest(study, simulated=True)
    params = (latest.params if latest else {"study_id": study.pk}) | form.cleaned_data
    return access.start(simulate_people, f"Simulate people in {study.slug}", params)


@study_view()
@require_POST
def clear(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    title, params = f"Clear the simulation of {study.slug}", {"study_id": study.pk}
    return access.start(clear_rehearsal, title, params)


@study_view()
def download(
    request: HttpRequest, study: Study, access: Access, name: str, simulated: bool
) -> HttpResponseBase:
    latest = _latest(study, simulated)
    if latest is None and _removed(study, simulated):
        return redirect("results:rehearsal" if simulated else "results:report", study.slug)
    if latest is None or name not in latest.result["downloads"]:
        raise Http404
    saved_as = f"{study.slug}-{'SIMULATED-' if simulated else ''}{name}"
    return FileResponse((latest.folder / name).open("rb"), as_attachment=True, filename=saved_as)


def _latest(study: Study, simulated: bool) -> Job | None:
    """A restored backup may hold a job without its files."""
    job = reports(study, simulated).filter(state=Job.State.DONE).first()
    return job if job and (job.folder / BODY).exists() else None


def _removed(study: Study, simulated: bool) -> Job | None:
    return reports(study, simulated).filter(state=Job.State.REMOVED).order_by("ended_at").last()


def _tab(access: Access, simulated: bool, **bound: forms.Form) -> HttpResponse:
    study = access.study
    latest = _latest(study, simulated)
    done = Job.objects.filter(scope=study.job_scope, state=Job.State.DONE)
    simulation = done.filter(params__has_key="participants").order_by("ended_at").last()
    context: dict[str, Any] = {
        "form": ReportForm(study, latest),
        "simulation_form": SimulationForm(study, initial=simulation.params if simulation else {}),
        "people": study.participants.people(simulated).usable().count(),
        "building": reports(study, simulated).filter(state__in=Job.ACTIVE).exists(),
    }
    if latest:
        # Our own template rendered the body, with users' text escaped.
        context["body"] = mark_safe((latest.folder / BODY).read_text("utf-8"))
        context["stale"] = out_of_date(latest, study, simulated)
        context["tables"] = [name for name in latest.result["downloads"] if name.endswith(".csv")]
        context["buttons"] = {
            name: text for name, text in BUTTONS.items() if name in latest.result["downloads"]
        }
    else:
        context["removed"] = _removed(study, simulated)
    context |= {"simulated": simulated, "latest": latest}
    return access.tab("results", "results/report", "Results", **context | bound)


_real, _simulated = {"simulated": False}, {"simulated": True}
_base = "studies/<slug:slug>/results/"

app_name = "results"
urlpatterns = [
    path(_base, report, _real, name="report"),
    path(f"{_base}files/<str:name>", download, _real, name="download"),
    path(f"{_base}rehearsal/", report, _simulated, name="rehearsal"),
    path(f"{_base}rehearsal/files/<str:name>", download, _simulated, name="rehearsal_download"),
    path(f"{_base}rehearsal/simulate/", simulate, name="simulate"),
    path(f"{_base}rehearsal/clear/", clear, name="clear"),
]
