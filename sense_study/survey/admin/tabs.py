"""What the tabs of a study share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404

from predictor.admin.page import View, page, researcher, start
from predictor.jobs.registry import Work
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor, Role

PAGE_SIZE = 50


def paged(request: HttpRequest, rows: QuerySet | list, size: int = PAGE_SIZE) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def require_administrator(request: HttpRequest, why: str = "") -> None:
    if not request.user.is_superuser:
        raise PermissionDenied(why or "Only an administrator can manage accounts.")


@dataclass(frozen=True)
class Access:
    """A researcher at one of a study's pages."""

    request: HttpRequest
    actor: Actor
    study: Study
    role: int

    @property
    def can_edit(self) -> bool:
        return self.role >= Role.EDITOR

    @property
    def can_own(self) -> bool:
        return self.role >= Role.OWNER

    def tab(self, name: str, template: str, title: str, **context: Any) -> HttpResponse:
        context |= {"study": self.study, "access": self, "tab": name}
        return page(self.request, f"admin/{template}.html", title, **context)

    def start(
        self, work: Work, title: str, params: Mapping[str, object], **options: Any
    ) -> HttpResponse:
        return start(self.request, work, title, params, scope=self.study.job_scope, **options)


def study_view(reads: Role = Role.VIEWER, changes: Role = Role.EDITOR) -> Callable[[View], View]:
    """Gives a view its `study` and `access`. To an outsider the study does not exist."""

    def decorate(view: View) -> View:
        @wraps(view)  # First, so that `researcher` sees the preview's `csrf_exempt`.
        def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            actor = Actor.of(request.user)
            study = get_object_or_404(actor.studies(), slug=slug)
            needed = reads if request.method in ("GET", "HEAD") else changes
            if (role := actor.role_in(study)) < needed:
                raise PermissionDenied(f"This needs the {needed.label.lower()} role in this study.")
            return view(request, study=study, access=Access(request, actor, study, role), **kwargs)

        return researcher(guarded)

    return decorate
