"""The page that deletes a model or a pool."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from predictor.admin.page import page, researcher
from predictor.admin.refusals import refusal_as_message
from predictor.deleting import delete_stored, needed_by
from predictor.sense.errors import SenseError
from predictor.sense.files.store import Store


@researcher
def delete(request: HttpRequest, store: Store[Any], name: str) -> HttpResponse:
    """For administrators: everyone shares the store, and what needs it may be any team's study."""
    if not request.user.is_superuser:
        raise PermissionDenied(f"Only an administrator can delete a {store.kind}.")
    try:
        store.check_deletable(name)
    except SenseError as error:
        raise Http404(error) from error
    if request.method == "POST":
        with refusal_as_message(request):
            delete_stored(store, name)
            messages.success(request, f"The {store.kind} {name} is deleted.")
            return redirect(f"{store.kind}s:list")
        return redirect(request.path)
    title, needs = f"Delete the {store.kind} {name}", needed_by(store, name)
    return page(request, "admin/stored/delete.html", title, kind=store.kind, needs=needs)
