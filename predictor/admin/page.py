"""What every researcher's page shares."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from predictor.jobs import enqueue
from predictor.jobs.registry import Work

View = Callable[..., HttpResponseBase]


def researcher(view: View) -> View:
    """Only for someone signed in to the admin."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return admin.site.admin_view(view)(request, *args, **kwargs)

    return guarded


def unless(why_not: Callable[[], str]) -> Callable[[View], View]:
    """While this installation cannot do a page's work, the page says why and starts nothing."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if why := why_not():
                if request.method == "POST":
                    return redirect(request.get_full_path())
                messages.warning(request, why)
            return view(request, *args, **kwargs)

        return checked

    return decorate


def page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    return render(request, template, admin.site.each_context(request) | {"title": title} | context)


def start(
    request: HttpRequest, work: Work, title: str, params: Mapping[str, object], **options: Any
) -> HttpResponse:
    """Queue a job for the researcher, and show its page. `options` are those of `enqueue`."""
    return redirect(enqueue(work, title, params, owner=request.user, **options))
