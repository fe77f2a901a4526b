from django.db import migrations, models

STATES = [
    ("queued", "Queued"), ("running", "Running"), ("waiting", "Waiting for its parts"), ("done", "Done"),
    ("failed", "Failed"), ("cancelled", "Cancelled"), ("removed", "Removed"),
]


class Migration(migrations.Migration):
    dependencies = [("predictor", "0003_job_not_before")]
    operations = [
        migrations.AlterField("job", "state", models.CharField(choices=STATES, db_index=True, default="queued", max_length=10)),
        migrations.AlterField("job", "error", models.TextField(blank=True, help_text="Why it failed, or was removed.")),
        migrations.AlterField("job", "personal", models.BooleanField(default=False, help_text="Its files expire, and stay out of backups.")),
    ]
