from django.db import migrations, models
from django.utils import timezone


def carry_over(apps, editor):
    """Everyone who counted goes on counting, even in a study that is over its quota."""
    alias = editor.connection.alias
    studies = apps.get_model("survey", "Study").objects.using(alias)
    studies.filter(is_demo=True, quota=None).update(quota=50)
    for study in studies.all():
        withdrawn = study.participants.exclude(withdrawn_at=None)
        withdrawn.exclude(excluded_reason="").update(excluded_reason="")
        names = list(withdrawn.values_list("response_id", flat=True))
        for event in study.audit_events.filter(action__in=["excluded", "reinstated"]):
            if name := next((n for n in names if event.detail.startswith(f"{n}: ")), None):
                event.detail = f"{name} (the reason was erased with their answers)"
                event.save()
        if study.credits.exists():
            apps.get_model("predictor", "Job").objects.using(alias).create(
                title="Grant SONA credit", work="grant_credits", params={"study_id": study.pk}, scope=f"study:{study.pk}"
            )


class Migration(migrations.Migration):
    dependencies = [("survey", "0002_after_0_1_0"), ("predictor", "0003_job_not_before")]
    operations = [
        migrations.AddField("participant", "beyond_quota", models.BooleanField(db_default=False, default=False, help_text="They finished once the quota was met.")),
        migrations.AddField("credit", "due_at", models.DateTimeField(default=timezone.now, help_text="When to ask SONA next.")),
        migrations.RunPython(carry_over),
    ]
