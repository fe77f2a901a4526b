"""Saving a form without undoing what a colleague saved after it was opened."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.html import format_html

SEEN = "seen"
CLASH = "clash"


def _text(field: forms.Field, value: Any) -> str:
    """The same for a stored value and for what a browser sends back for it."""
    with suppress(forms.ValidationError):
        value = field.to_python(value)
    return "" if value is None else "\n".join(str(value).splitlines())


def _digest(field: forms.Field, value: Any) -> str:
    return hashlib.sha256(_text(field, value).encode(errors="replace")).hexdigest()[:16]


def _quoted(field: forms.Field, value: Any) -> str:
    text = _text(field, value)
    if isinstance(field, forms.BooleanField):
        text = "Ticked" if field.to_python(value) else "Not ticked"
    labels = {str(key): label for key, label in getattr(field, "choices", [])}
    return format_html('<span class="quoted">{}</span>', labels.get(text, text) or "(empty)")


def _clash(field: forms.Field, mine: Any, theirs: Any) -> str:
    """Of a long text, only their paragraphs that hers lacks."""
    said = "Someone changed this after you opened the page. Save again to replace theirs, which "
    own, lines = _text(field, mine).splitlines(), _text(field, theirs).splitlines()
    if 0 < len(differing := [line for line in lines if line not in own]) < len(lines):
        shown = _quoted(field, "\n\n".join(differing))
        return format_html(said + "differs from yours in these paragraphs: {}", shown)
    return format_html(said + "is: {}", _quoted(field, theirs))


def merge(form: forms.BaseForm, stored: Mapping[str, Any] | None = None) -> None:
    """Give the form a hidden record of what it started from, and use the one that it came with.

    A field that she left alone takes what is stored now. One that both she and a colleague changed
    keeps her value, with an error that shows theirs, so that saving again is her decision.
    Call it on a finished form, with the row locked. `stored` defaults to the initial values.
    """
    shown = {name: form[name].initial for name in form.fields}
    stored = shown if stored is None else stored
    sent = form.data.get(SEEN, "").split()
    before = {name: digests for name, *digests in (entry.split(":") for entry in sent)}
    data: dict[str, Any] = dict(form.data.items())
    record = []
    errors: dict[str, str] = {}
    for name, field in form.fields.items():
        mine, theirs = form[name].data, stored.get(name)
        typed, now = _digest(field, mine), _digest(field, theirs)
        started = before.get(name, [])  # as it was shown, and as it was stored
        changed = typed != started[0] if started else name in data
        if field.disabled:
            if changed and typed != now:
                said = "This was fixed before you saved, so it stays as it is. You entered: {}"
                errors[name] = format_html(said, _quoted(field, mine))
            continue
        record.append(f"{name}:{_digest(field, shown[name])}:{now}")
        if started and now not in (*started, typed):
            if changed:
                errors[name] = _clash(field, mine, theirs)
            else:
                data[name] = theirs
    seen = " ".join(record)
    form.fields[SEEN] = forms.CharField(widget=forms.HiddenInput, required=False, initial=seen)
    form.data = data | {SEEN: seen}
    for name, error in errors.items() if form.is_bound else ():
        form.add_error(name, forms.ValidationError(error, CLASH))
