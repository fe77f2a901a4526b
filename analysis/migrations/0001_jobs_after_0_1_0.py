from django.db import migrations


def carry_over(apps, editor):
    """A report on simulated people is work of its own, and power from a study belongs to that study."""
    alias = editor.connection.alias
    jobs = apps.get_model("predictor", "Job").objects.using(alias)
    studies = dict(apps.get_model("survey", "Study").objects.using(alias).values_list("slug", "pk"))
    for job in list(jobs.filter(work="report")):
        if job.params.pop("simulated", False):
            job.work = "simulate" if "participants" in job.params and job.state != "done" else "rehearsal"
        job.save()
    for job in list(jobs.filter(work="power")):
        if pk := studies.get(job.params.get("study")):
            job.scope = f"study:{pk}"
            job.save()


class Migration(migrations.Migration):
    dependencies = [("predictor", "0002_after_0_1_0"), ("survey", "0001_initial")]
    operations = [migrations.RunPython(carry_over)]
