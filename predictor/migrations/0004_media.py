import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('predictor', '0003_items'),
    ]

    operations = [
        migrations.AddField(
            model_name='stimulusset',
            name='show_spelling',
            field=models.BooleanField(default=False, help_text='Beside a sound or a picture.'),
        ),
        migrations.CreateModel(
            name='MediaFile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(help_text="The item's field: sound or picture.", max_length=10)),
                ('name', models.TextField(help_text='As the item has it.')),
                ('file', models.CharField(help_text='Random, so that it gives nothing away.', max_length=40)),
                ('seconds', models.FloatField(default=0)),
                ('width', models.PositiveIntegerField(default=0)),
                ('height', models.PositiveIntegerField(default=0)),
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
    ]
