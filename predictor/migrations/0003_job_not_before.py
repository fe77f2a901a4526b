from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("predictor", "0002_after_0_1_0")]
    operations = [
        migrations.AddField("job", "not_before", models.DateTimeField(null=True, help_text="It stays in the queue until then.")),
    ]
