"""Showing a `SenseError` on a page."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import Http404, HttpRequest

from predictor.sense.errors import SenseError
from predictor.sense.files.store import Record, Store


@contextmanager
def refusal_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal at a field or above the form, which keeps what was typed."""
    try:
        yield
    except SenseError as error:
        form.add_error(field, str(error))


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except SenseError as error:
        messages.error(request, str(error))


class Missing(Http404):
    """Its message is fit to show. Django's own may name what an outsider must not learn."""


def stored_or_404(store: Store[Record], name: str) -> Record:
    try:
        return store.read(name)
    except SenseError as error:
        raise Missing(str(error)) from error
