import django.db.models.deletion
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


def list_items(apps, editor):
    """The variables of stored options stay with them, which is as good a place."""
    sets, options, items = (
        apps.get_model("predictor", name).objects.using(editor.connection.alias)
        for name in ("StimulusSet", "Option", "Item")
    )
    for stimuli in sets.all():
        rows = list(options.filter(question__stimuli=stimuli).order_by("pk").values_list("word", "details"))
        stimuli.variables = list({name: 0 for _, details in rows for name in details})
        stimuli.save()
        items.bulk_create(items.model(stimuli=stimuli, word=word) for word in dict(rows))


class Migration(migrations.Migration):
    dependencies = [("predictor", "0001_initial")]
    operations = [
        migrations.RenameField("job", "function", "work"),
        migrations.AddField("stimulusset", "task_name", models.CharField(default="choose", max_length=20)),
        migrations.AddField("job", "not_before", models.DateTimeField(null=True, help_text="It stays in the queue until then.")),
        migrations.AlterField("job", "state", models.CharField(choices=STATES, db_index=True, default="queued", max_length=10)),
        migrations.AlterField("job", "error", models.TextField(blank=True, help_text="Why it failed, or was removed.")),
        migrations.AlterField("job", "personal", models.BooleanField(default=False, help_text="Its files expire, and stay out of backups.")),
        migrations.AddField(
            model_name='question',
            name='cue',
            field=models.CharField(blank=True, help_text="An item's word.", max_length=100),
        ),
        migrations.AddField(
            model_name='question',
            name='labels',
            field=models.TextField(blank=True, help_text='Such as: spiky | round'),
        ),
        migrations.AddField(
            model_name='stimulusset',
            name='show_spelling',
            field=models.BooleanField(default=False, help_text='Beside a sound or a picture.'),
        ),
        migrations.AddField(
            model_name='stimulusset',
            name='task_settings',
            field=models.JSONField(default=dict, help_text='Such as the ends of a scale.'),
        ),
        migrations.AddField(
            model_name='stimulusset',
            name='variables',
            field=models.JSONField(default=list, help_text='The names of its variables, in order.'),
        ),
        migrations.AlterField(
            model_name='option',
            name='details',
            field=models.JSONField(default=dict, help_text="Variables that differ between the item's questions."),
        ),
        migrations.AlterField(
            model_name='option',
            name='rating',
            field=models.FloatField(help_text="A model's, on the question's modality.", null=True),
        ),
        migrations.AlterField(
            model_name='option',
            name='role',
            field=models.CharField(blank=True, choices=[('target', 'Target'), ('distractor', 'Distractor')], max_length=10),
        ),
        migrations.AlterField(
            model_name='question',
            name='picks',
            field=models.PositiveSmallIntegerField(help_text='How many options to choose.'),
        ),
        migrations.AlterField(
            model_name='question',
            name='position',
            field=models.PositiveIntegerField(),
        ),
        migrations.CreateModel(
            name='Item',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('word', models.CharField(max_length=100)),
                ('sound', models.CharField(blank=True, help_text='As the researcher named it.', max_length=255)),
                ('picture', models.CharField(blank=True, max_length=255)),
                ('variables', models.JSONField(default=dict, help_text='Seed word, OLD20, voicing and the like.')),
                ('stimuli', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='items', to='predictor.stimulusset')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('stimuli', 'word'), name='one_item_per_word')],
            },
        ),
        migrations.CreateModel(
            name='MediaFile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(help_text="The item's field: sound or picture.", max_length=10)),
                ('name', models.TextField(help_text='As the item has it.')),
                ('file', models.CharField(help_text='Random, so that it gives nothing away.', max_length=40)),
                ('source_sha256', models.CharField(default='', help_text='Of the file as it was given.', max_length=64)),
                ('sha256', models.CharField(default='', help_text='Of the file as it is served.', max_length=64)),
                ('seconds', models.FloatField(default=0)),
                ('width', models.PositiveIntegerField(default=0)),
                ('height', models.PositiveIntegerField(default=0)),
                ('levelled', models.BooleanField(default=False, help_text="Brought to the voice's loudness.")),
                ('voice', models.TextField(blank=True, help_text='The voice that spoke it, if it is synthetic.')),
                ('method', models.TextField(blank=True, help_text='The program, voice and level, for a paper.')),
                ('guessed', models.TextField(blank=True, help_text='The IPA that the spelling gave.')),
                ('respelling', models.TextField(blank=True, help_text="The researcher's correction, as typed.")),
                ('phonemes', models.TextField(blank=True, help_text='The IPA that was spoken.')),
                ('stimuli', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='media', to='predictor.stimulusset')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('stimuli', 'kind', 'name'), name='one_file_per_name')],
            },
        ),
        migrations.RunPython(name_jobs),
        migrations.RunPython(list_items),
    ]
