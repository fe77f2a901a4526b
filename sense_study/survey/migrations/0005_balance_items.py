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
    dependencies = [("survey", "0004_planned_analysis")]
    operations = [
        migrations.AddField("study", "in_blocks", models.BooleanField(default=False, help_text="The dimensions come in random order. Otherwise all pages are mixed.", verbose_name="ask one dimension at a time")),
        migrations.AddField("tally", "packed", models.BinaryField(default=b"", help_text="People, by standing and question: compressed 32-bit integers."), preserve_default=False),
        migrations.RunPython(pack_counts),
        migrations.RemoveField("tally", "counts"),
        migrations.RenameField("tally", "packed", "counts"),
    ]
