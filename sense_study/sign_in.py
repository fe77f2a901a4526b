"""Throttled sign-in that a stranger cannot use to keep a researcher out.

Failures are counted by name and never by address, which a proxy or a campus shares. A browser in
which that person has signed in before carries a signed cookie, and has a count of its own.
"""

import secrets
from datetime import timedelta
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Q
from django.http import HttpRequest, HttpResponse

COOKIE = "known_browser"
REMEMBERED_FOR = timedelta(days=365)


def remember_browser(request: HttpRequest, response: HttpResponse) -> None:
    response.set_signed_cookie(
        COOKIE,
        secrets.token_hex(8),
        salt=request.user.get_username(),
        max_age=REMEMBERED_FOR,
        path=request.path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def counted_as(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name under which axes counts this attempt."""
    name = (credentials or request.POST).get("username") or ""
    browser = request.get_signed_cookie(COOKIE, None, salt=name, max_age=REMEMBERED_FOR)
    return f"{name} ({browser})" if browser else name


def end_pause(instance: User, **signal: Any) -> None:
    """Before an account is saved: guesses at its old password do not count against a new one."""
    if User.objects.filter(pk=instance.pk).exclude(password=instance.password).exists():
        name = instance.get_username()
        counts = AccessAttempt.objects.filter(
            Q(username=name) | Q(username__startswith=f"{name} (")
        )
        counts.delete()


def no_address(request: HttpRequest) -> None:
    """Keeps axes from storing addresses: a participant may try the sign-in page."""
