from django.conf import settings
from django.contrib.admin.apps import AdminConfig
from django.db.models.signals import pre_save


class SenseAdminConfig(AdminConfig):
    default_site = "sense_study.admin_site.SenseAdminSite"

    def ready(self) -> None:
        from sense_study.sign_in import end_pause

        super().ready()
        pre_save.connect(end_pause, settings.AUTH_USER_MODEL)
