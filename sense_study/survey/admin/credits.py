"""What a researcher can do about SONA credit that is still waiting."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from sense_study.survey import work
from sense_study.survey.admin.tabs import Access, study_view
from sense_study.survey.models import Study
from sense_study.survey.recruitment import sona
from sense_study.survey.studies.audit import audit


@study_view()
@require_POST
def dismiss(request: HttpRequest, study: Study, access: Access, pk: int) -> HttpResponse:
    with transaction.atomic():
        if credit := study.credits.select_for_update().filter(pk=pk).first():
            credit.delete()
            detail = f"Waiting since {credit.created_at:%Y-%m-%d %H:%M}. {credit.error}"
            audit(study, access.actor, "dismissed SONA credit", detail.strip())
            messages.success(request, "The credit is dismissed. SONA will not be asked for it.")
        else:
            messages.info(request, "That credit has already been granted or dismissed.")
    return redirect("study:participants", study.slug)


@study_view()
@require_POST
def retry(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    params = {"study_id": study.pk, "everyone": True}
    return access.start(work.grant_credits, sona.TITLE, params)
