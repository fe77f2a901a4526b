import django.db.models.deletion
from django.db import migrations, models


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

    dependencies = [
        ('predictor', '0002_after_0_1_0'),
    ]

    operations = [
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
        migrations.RunPython(list_items),
    ]
