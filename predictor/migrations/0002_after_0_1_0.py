from django.db import migrations, models

STATES = [
    ("queued", "Queued"), ("running", "Running"), ("waiting", "Waiting for its parts"), ("done", "Done"),
    ("failed", "Failed"), ("cancelled", "Cancelled"), ("removed", "Removed"),
]

NAMES = {
    "predictor.model_jobs.train_model": "train",
    "predictor.model_jobs.rate_words": "score",
    "predictor.admin.pools.make_pool": "pool",
    "predictor.pools.rate_part": "pool_part",
    "predictor.admin.pools.check_word": "why",
    "predictor.admin.pools.write_pool": "pool_table",
    "sense_study.survey.admin.stimuli.new.design": "design",
    "analysis.admin.explore.form_study.work": "design_forms",
    "sense_study.survey.admin.stimuli.review.veto": "veto",
    "sense_study.survey.sona.grant_credits": "grant_credits",
    "sense_study.survey.admin.dashboard.delete_job": "delete_study",
    "sense_study.backups.archive.backup_job": "backup",
    "analysis.admin.data.work.export_file": "export",
    "analysis.admin.data.work.check_files": "check_import",
    "analysis.admin.data.work.import_files": "import",
    "analysis.report.jobs.build_report": "report",
    "analysis.report.jobs.clear_rehearsal": "clear_rehearsal",
    "analysis.admin.explore.compare.work": "compare",
    "analysis.admin.explore.phonesthemes.work": "phonesthemes",
    "analysis.admin.explore.power.work": "power",
}


def name_jobs(apps, editor):
    jobs = apps.get_model("predictor", "Job").objects.using(editor.connection.alias)
    for path, name in NAMES.items():
        jobs.filter(work=path).update(work=name)


class Migration(migrations.Migration):
    dependencies = [("predictor", "0001_initial")]
    operations = [
        migrations.RenameField("job", "function", "work"),
        migrations.AddField("stimulusset", "task_name", models.CharField(default="choose", max_length=20)),
        migrations.AddField("job", "not_before", models.DateTimeField(null=True, help_text="It stays in the queue until then.")),
        migrations.AlterField("job", "state", models.CharField(choices=STATES, db_index=True, default="queued", max_length=10)),
        migrations.AlterField("job", "error", models.TextField(blank=True, help_text="Why it failed, or was removed.")),
        migrations.AlterField("job", "personal", models.BooleanField(default=False, help_text="Its files expire, and stay out of backups.")),
        migrations.RunPython(name_jobs),
    ]
