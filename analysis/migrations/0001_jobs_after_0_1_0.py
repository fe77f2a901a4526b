from django.db import migrations
from django.utils import timezone


def carry_over(apps, editor):
    """A report on simulated people is work of its own, and power from a study belongs to that study."""
    alias = editor.connection.alias
    jobs = apps.get_model("predictor", "Job").objects.using(alias)
    studies = dict(apps.get_model("survey", "Study").objects.using(alias).values_list("slug", "pk"))
    for job in list(jobs.filter(work="report")):
        if job.params.pop("simulated", False):
            job.work = "simulate" if "participants" in job.params and job.state != "done" else "rehearsal"
        job.save()
    # 0.1.0 knew only English, and a job that waits has nobody to ask.
    for job in list(jobs.filter(work__in=["phonesthemes", "pool"]).exclude(state="done")):
        job.params["language"] = "en"
        job.save()
    for job in list(jobs.filter(work="power")):
        if pk := studies.get(job.params.get("study")):
            job.scope = f"study:{pk}"
            job.save()


def join_imports(apps, editor):
    """The job that checked an import's files now goes on to import them, so it takes the other's place."""
    jobs = apps.get_model("predictor", "Job").objects.using(editor.connection.alias)
    again = {"state": "queued", "result": {}, "stage": "", "total": 0, "ended_at": None}
    for job in list(jobs.filter(work="import")):
        check = jobs.filter(pk=job.params.pop("checked", None), state="done")
        if job.state in ("queued", "running") and check.update(work="import", title=job.title, **again):
            job.state, job.error = "removed", "The job that checked these files imports them."
            job.ended_at = timezone.now()
        job.save()
    jobs.filter(work="check_import", state="done").update(**again)


class Migration(migrations.Migration):
    dependencies = [("predictor", "0002_after_0_1_0"), ("survey", "0002_after_0_1_0")]
    operations = [migrations.RunPython(carry_over), migrations.RunPython(join_imports)]
