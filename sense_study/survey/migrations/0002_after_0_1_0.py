from django.db import migrations, models


def leave_the_audit_log(apps, editor):
    for study in apps.get_model("survey", "Study").objects.using(editor.connection.alias):
        details = study.audit_events.order_by("at", "pk").values_list("detail", flat=True)
        study.settled = details.filter(action="changed settings").exists()
        study.imports = list(details.filter(action="imported responses"))
        study.simulation = details.filter(action="simulated").last() or ""
        study.save()


class Migration(migrations.Migration):
    dependencies = [("survey", "0001_initial")]
    operations = [
        migrations.AddField("study", "settled", models.BooleanField(default=False, help_text="Someone has changed its settings.")),
        migrations.AddField("study", "imports", models.JSONField(default=list, help_text="What each file of responses held.")),
        migrations.AddField("study", "simulation", models.TextField(blank=True, help_text="The last simulation's settings.")),
        migrations.AlterField("trial", "picks", models.PositiveIntegerField(help_text="The answer, as its task stores it.", null=True)),
        migrations.RunPython(leave_the_audit_log),
    ]
