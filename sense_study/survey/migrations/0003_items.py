import struct
import zlib

from django.db import migrations, models


def pack_counts(apps, editor):
    for tally in apps.get_model("survey", "Tally").objects.using(editor.connection.alias):
        questions = list(tally.study.stimuli.questions.order_by("position").values_list("pk", flat=True))
        counts = [tally.counts.get(standing, {}).get(str(pk), 0) for standing in ("usable", "active", "idle") for pk in questions]
        tally.packed = zlib.compress(struct.pack(f"<{len(counts)}i", *counts))
        tally.save()


class Migration(migrations.Migration):

    dependencies = [
        ('survey', '0002_after_0_1_0'),
    ]

    operations = [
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
        migrations.AddField("tally", "packed", models.BinaryField(default=b"", help_text="People, by standing and question: compressed 32-bit integers."), preserve_default=False),
        migrations.RunPython(pack_counts),
        migrations.RemoveField("tally", "counts"),
        migrations.RenameField("tally", "packed", "counts"),
    ]
