import struct
import zlib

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


def pack_counts(apps, editor):
    for tally in apps.get_model("survey", "Tally").objects.using(editor.connection.alias):
        questions = list(tally.study.stimuli.questions.order_by("position").values_list("pk", flat=True))
        counts = [tally.counts.get(standing, {}).get(str(pk), 0) for standing in ("usable", "active", "idle") for pk in questions]
        tally.packed = zlib.compress(struct.pack(f"<{len(counts)}i", *counts))
        tally.save()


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
        migrations.AddField(
            model_name='participant',
            name='played',
            field=models.PositiveIntegerField(db_default=0, default=0, help_text='A bit for each sound of their page that they fetched.'),
        ),
        migrations.AddField(
            model_name='participant',
            name='sound_checks',
            field=models.CharField(blank=True, db_default='', default='', help_text='Each right + or wrong -.', max_length=10),
        ),
        migrations.AddField(
            model_name='study',
            name='expected_effect',
            field=models.FloatField(help_text="The first predictor's correlation with an item's appeal.", null=True),
        ),
        migrations.AddField(
            model_name='study',
            name='fixed_plan',
            field=models.JSONField(help_text='The plan when the study opened, if nobody had answered by then.', null=True),
        ),
        migrations.AddField(
            model_name='study',
            name='hypothesis',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='study',
            name='in_blocks',
            field=models.BooleanField(default=False, help_text='The dimensions come in random order. Otherwise all pages are mixed.', verbose_name='ask one dimension at a time'),
        ),
        migrations.AddField(
            model_name='study',
            name='predictors',
            field=models.JSONField(default=list, help_text="Of the planned analysis. Empty means the design's own."),
        ),
        migrations.AlterField(
            model_name='study',
            name='debrief',
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name='study',
            name='instructions',
            field=models.TextField(),
        ),
        migrations.AddField(
            model_name='study',
            name='english_allowed',
            field=models.BooleanField(default=False, help_text='It may open with texts that nobody has translated.'),
        ),
        migrations.AddField(
            model_name='study',
            name='language',
            field=models.CharField(default='en', help_text="The participants', as a BCP 47 code.", max_length=35),
        ),
        migrations.AddField(
            model_name='study',
            name='rewordings',
            field=models.JSONField(default=dict, help_text="The researcher's own texts, by language and then by key."),
        ),
        migrations.AddField("tally", "packed", models.BinaryField(default=b"", help_text="People, by standing and question: compressed 32-bit integers."), preserve_default=False),
        migrations.RunPython(pack_counts),
        migrations.RemoveField("tally", "counts"),
        migrations.RenameField("tally", "packed", "counts"),
        # Last, as PostgreSQL alters no table whose rows have just been changed.
        migrations.RunPython(leave_the_audit_log),
        migrations.RunPython(carry_over),
    ]
