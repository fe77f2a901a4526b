from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from predictor.admin import preview
from sense_study.views import backup, health

handler400 = "sense_study.views.bad_request"
handler404 = "sense_study.views.not_found"
handler500 = "sense_study.views.server_error"
urlpatterns = [
    path("s/", include("sense_study.survey.pages.urls")),
    path("admin/jobs/", include("predictor.admin.jobs")),
    path("admin/preview/<uuid:pk>/", preview.show, name="preview"),
    path("admin/backup/", backup, name="backup"),
    path("admin/models/", include("predictor.admin.models")),
    path("admin/pools/", include("predictor.admin.pools")),
    path("admin/", include("sense_study.survey.admin.stimuli")),
    path("admin/studies/<slug:slug>/media/", include("sense_study.survey.admin.media")),
    path("admin/", include("sense_study.survey.admin.urls")),
    path("admin/", include("analysis.admin.results")),
    path("admin/", include("analysis.admin.data.views")),
    path("admin/", include("analysis.admin.explore")),
    path("admin/", include("analysis.admin.planning.plan")),
    path("admin/", admin.site.urls),
    re_path(r"^health/?$", health),
    path("", RedirectView.as_view(url="/admin/")),
]
