"""One person's page: excluding them, reinstating them and erasing their answers."""

from statistics import median

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from predictor.admin.refusals import refusal_as_message
from sense_study.survey.admin.tabs import Access, study_view
from sense_study.survey.models import Study
from sense_study.survey.running import listening, participants
from sense_study.survey.running.turnout import with_status
from sense_study.survey.studies.access import Role
from sense_study.survey.studies.audit import audit


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=300, help_text="It goes in the report and in exports, so name nobody."
    )


@study_view()
def person(request: HttpRequest, study: Study, access: Access, pk: int) -> HttpResponse:
    participant = get_object_or_404(study.participants.people(), pk=pk)
    form = ReasonForm(request.POST or None)
    if form.is_valid():
        reason, reinstating = form.cleaned_data["reason"], "reinstate" in request.POST
        action = "reinstated" if reinstating else "excluded"
        with refusal_as_message(request), transaction.atomic():
            waited = set(study.participants.beyond_quota().values_list("response_id", flat=True))
            if reinstating:
                participants.reinstate(participant)
            else:
                participants.exclude(participant, reason)
            audit(study, access.actor, action, f"{participant}: {reason}")
            messages.success(request, f"{participant} is {action}.")
            for other in study.participants.beyond_quota().exclude(response_id__in=waited):
                messages.warning(request, f"{other} is now beyond the quota, and does not count.")
        return redirect("study:participant", study.slug, pk)
    timed = participant.trials.exclude(question=None).exclude(response_ms=None)
    times = [ms or 0 for ms in timed.values_list("response_ms", flat=True)]
    return access.tab(
        "participants",
        "study/participant",
        f"Participant {participant}",
        person=participant,
        status=with_status(study, [participant])[0][1],
        pages_answered=participant.trials.exclude(picks=None).count(),
        median_ms=round(median(times)) if times else None,
        passed_sound_check=listening.passed(participant.sound_checks),
        wrong_counts=participant.sound_checks.count(listening.WRONG),
        form=form,
    )


@study_view(changes=Role.OWNER)
@require_POST
def erase(request: HttpRequest, study: Study, access: Access, pk: int) -> HttpResponse:
    participant = get_object_or_404(study.participants.people(), pk=pk)
    if "sure" in request.POST:
        participants.withdraw(participant)
        audit(study, access.actor, "erased answers", f"{participant}, at their request")
        messages.success(request, "Their answers are erased.")
    else:
        messages.error(request, "Nothing was erased: tick the box first.")
    return redirect("study:participant", study.slug, pk)
