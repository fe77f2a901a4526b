from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import migrations, models
from django.utils import timezone


def leave_the_audit_log(apps, editor):
    for study in apps.get_model("survey", "Study").objects.using(editor.connection.alias):
        details = study.audit_events.order_by("at", "pk").values_list("detail", flat=True)
        study.settled = details.filter(action="changed settings").exists()
        study.imports = list(details.filter(action="imported responses"))
        study.simulation = details.filter(action="simulated").last() or ""
        study.save()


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


class Migration(migrations.Migration):
    dependencies = [("survey", "0001_initial")]
    operations = [
        migrations.AddField("study", "settled", models.BooleanField(default=False, help_text="Someone has changed its settings.")),
        migrations.AddField("study", "imports", models.JSONField(default=list, help_text="What each file of responses held.")),
        migrations.AddField("study", "simulation", models.TextField(blank=True, help_text="The last simulation's settings.")),
        migrations.AlterField("trial", "picks", models.PositiveIntegerField(help_text="The answer, as its task stores it.", null=True)),
        migrations.AddField("participant", "beyond_quota", models.BooleanField(db_default=False, default=False, help_text="They finished once the quota was met.")),
        migrations.AddField("credit", "due_at", models.DateTimeField(default=timezone.now, help_text="When to ask SONA next.")),
        migrations.AddField("consentversion", "timed_for", models.PositiveSmallIntegerField(blank=True, help_text="The estimate in minutes that her own timing overruled.", null=True)),
        migrations.AlterField("consentversion", "minimum_age", models.PositiveSmallIntegerField(default=18, validators=[MinValueValidator(1), MaxValueValidator(120)])),
        migrations.RunPython(leave_the_audit_log),
        migrations.RunPython(carry_over),
    ]
