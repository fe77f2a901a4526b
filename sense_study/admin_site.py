"""Django's admin site, which gives us sign-in and a frame. It lists no database tables."""

from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.urls import path, reverse

from sense_study.sign_in import remember_browser

SECTIONS = {
    "Studies": "study:list",
    "Models": "models:list",
    "Rate words": "models:score",
    "Pools": "pools:list",
    "Phonesthemes": "explore:phonesthemes",
    "Power": "explore:power",
    "Jobs": "jobs:list",
}
ADMINISTRATORS_SECTIONS = {"Researchers": "study:researchers", "Backup": "backup"}


def sections(request: HttpRequest) -> list[dict[str, Any]]:
    """The top navigation. The current section is the one whose address matches furthest."""
    names = SECTIONS | (ADMINISTRATORS_SECTIONS if request.user.is_superuser else {})
    urls = {label: reverse(name) for label, name in names.items()}
    current = max(filter(request.path.startswith, urls.values()), key=len, default=None)
    return [{"label": label, "url": url, "current": url == current} for label, url in urls.items()]


def session(request: HttpRequest) -> JsonResponse:
    """What a page checks before it sends typed work. No other site can read the answer."""
    return JsonResponse({"user": request.user.get_username(), "token": get_token(request)})


class SenseAdminSite(AdminSite):
    site_header = site_title = "sense-study"
    site_url = None
    enable_nav_sidebar = False
    password_change_template = "admin/form.html"
    password_change_done_template = "admin/password_changed.html"

    def register(self, *args: Any, **options: Any) -> None:
        """Take no tables: their stock lists and filters would ignore the roles in a study."""

    def get_urls(self) -> list[Any]:
        """Leave out the views that look rows up: "view on site" would name any study."""
        unwanted = ("view_on_site", "autocomplete")
        stock = [url for url in super().get_urls() if getattr(url, "name", "") not in unwanted]
        return [path("session/", self.admin_view(session), name="session"), *stock]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return super().each_context(request) | {"top_navigation": sections(request)}

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().login(request, {"title": "Sign in"})
        if request.user.is_authenticated:
            remember_browser(request, response)
        return response

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().password_change(request, {"title": "Change password"})
