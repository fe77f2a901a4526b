"""How `0.1.0.zip` was made. It runs on that release's code, in a checkout of commit 2ea1ef3:

    python - OUT.zip EMPTY_POSTGRES_URL < make_0_1_0.py

Every person in it is a script that picks words at random. Never make it again to pass a test.
"""

import itertools
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from datetime import UTC, datetime
from pathlib import Path

import django
import environ

OUT, POSTGRES = Path(sys.argv[1]).resolve(), sys.argv[2]
ROOT, INPUTS = Path(tempfile.mkdtemp()), Path(tempfile.mkdtemp())
os.environ |= {"SENSE_HOME": str(ROOT / "home"), "DJANGO_SETTINGS_MODULE": "sense_study.settings"}
django.setup()

# ruff: noqa: E402
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connections
from django.test import Client

from predictor.database import prepare_database
from predictor.jobs.execute import execute
from predictor.models import Job
from predictor.sense import installed_lexicon
from predictor.sense.progress import silent
from sense_study.backups.databases import copy_rows
from sense_study.survey.models import Participant, Study
from tests.pool.toy import toy_words, write_list
from tests.survey.pages.visitor import Visitor

rng = random.Random(0)


def run(line):
    call_command(*line.split())


def start(url, files=(), **fields):
    """The job that an admin's form starts."""
    response = admin.post(url, fields | {key: (INPUTS / name).open() for key, name in files})
    return Job.objects.get(pk=response.url.split("/")[-2])


def finish(job):
    execute(job.pk)
    job.refresh_from_db()
    assert job.state == "done", job.error
    return job


def arrive(number, pages):
    visitor = Visitor(f"/s/running/?PROLIFIC_PID={number:024x}", Client(SERVER_NAME="localhost"))
    visitor.agree()
    for _ in range(pages):
        check = ["apple", "river", "window"] if "apple" in visitor.words else None
        visitor.answer(check or rng.sample(sorted(visitor.words), 3), ms=rng.randint(2000, 9000))
    return visitor


def words_of(slug):
    options = Study.objects.get(slug=slug).stimuli.questions.first().options
    return list(options.values_list("word", flat=True))


prepare_database()
admin = Client(SERVER_NAME="localhost")
admin.force_login(
    User.objects.create_superuser("admin", password="correct horse"),
    "django.contrib.auth.backends.ModelBackend",
)

words = list(map("".join, itertools.product("bdkst", "aeiou", "lmnp", "aiu")))
vectors = {word: [round(rng.uniform(-1, 1), 3) for _ in range(4)] for word in words}
write_list(INPUTS / "vectors.txt", [" ".join([w, *map(str, v)]) for w, v in vectors.items()])
rows = [f"{w},{4 + 3 * v[0]:.2f},{4 + 3 * v[1]:.2f}" for w, v in vectors.items()]
write_list(INPUTS / "norms.csv", ["word,valence,arousal", *rows])
write_list(INPUTS / "lexicon.txt", toy_words(12))
seeds = [word for word in installed_lexicon().words if 6 <= len(word) <= 8]
write_list(INPUTS / "seeds.txt", rng.sample(seeds, 400))
write_list(INPUTS / "consent.txt", ["# Purpose", "This is a test of the software."])

run(f"train nonces --name toy --norms {INPUTS}/norms.csv --vectors {INPUTS}/vectors.txt")
run(f"pool mine --seeds {INPUTS}/seeds.txt --per-seed 5")
for slug in ("running", "draft", "spare"):
    run(f"design {slug} --modalities auditory,haptic")
run("design own --pool mine --modalities auditory --questions 2")
run("design_forms forms hand_arm:st- --questions 2")
run(f"veto draft {words_of('draft')[0]}")

call_command(
    *("study", "set", "running", "attention_checks=1", "quota=50", "recruiter=prolific"),
    *("completion_code=C0DE", "background_questions=Hand? | left | right\nAge?"),
)
run(f"study consent running --file {INPUTS}/consent.txt --protocol 1 --researcher a --ethics b")
run("study open running")
for number in range(12):
    person = arrive(number, 5).send(**{"background-0": number % 2, "background-1": "forty"})
person.withdraw()
halfway = arrive(12, 2)
admin.post(
    f"/admin/studies/running/participants/{Participant.objects.first().pk}/", {"reason": "Pilot"}
)
run("simulate running --participants 20 --effect 0.6 --seed 3")
run("simulate spare --participants 5")

expected = ROOT / "expected"
for name in ("qualtrics", "long", "design", "ngrams"):
    run(f"export running --format {name} --out {expected}/{name}.csv")
run(f"import_study imported --design {expected}/design.csv --responses {expected}/qualtrics.csv")
run(f"analyze running --out {INPUTS}/report")
for name in ("selection_rates", "correlations", "target_rates", "sublexical"):
    shutil.copy(INPUTS / f"report/{name}.csv", expected)
run(f"score --model toy --out {expected}/toy.csv {' '.join(words[:20])}")
with (expected / "why.txt").open("w") as out, redirect_stdout(out):
    run(f"why --pool mine {words_of('own')[0]}")

norms, shape = [("norms", "norms.csv")], {"targets": 3, "distractors": 4, "per_participant": 2}
power = {"participants": "50", "questions": "4", "modalities": 2, **shape}
rate = {"words": "bala\nzorp", "model": "toy"}
study = {"title": "Later", "questions": 2, "seed": 0, **shape}
done = {
    "report": finish(start("/admin/studies/running/results/", min_words=3)),
    "ratings": finish(start("/admin/models/score/", **rate)),
    "power": finish(start("/admin/power/", **power)),
}
shutil.copy(expected / "design.csv", INPUTS)
check = finish(start("/admin/import/", [("design", "design.csv")], slug="later-import"))
# Or the uploads would be past their week whenever the tests run.
Job.objects.filter(pk=check.pk).update(ended_at=datetime(2200, 1, 1, tzinfo=UTC))
half_made = start(
    *("/admin/pools/new", [("lexicon", "lexicon.txt"), ("real_words", "lexicon.txt")]),
    **{"name": "later", "model": "nonces", "per_seed": 2, "seed": 0, "preset": "default"},
)
execute(half_made.pk)
queued = [
    half_made,
    start(
        "/admin/models/train/", [*norms, ("vectors", "vectors.txt")], name="toy2", recipe="paper"
    ),
    start("/admin/models/score/", **rate),
    start("/admin/pools/mine/check/", word="blicket"),
    start("/admin/pools/mine/download/"),
    start(
        "/admin/design/", slug="later", pool="shipped", preset="matched", modalities="head", **study
    ),
    start(
        "/admin/phonesthemes/design/",
        slug="later-forms",
        hypotheses="head:st-",
        model="nonces",
        **study,
    ),
    start("/admin/studies/draft/stimuli/", word=words_of("draft")[1]),
    start("/admin/studies/running/participants/credits/"),
    start("/admin/studies/running/export/", format="long"),
    start("/admin/studies/running/compare/", models="nonces"),
    start("/admin/studies/imported/results/", min_words=3),
    start(
        "/admin/studies/draft/results/rehearsal/simulate/",
        participants=9,
        effect=0.4,
        careless=0,
        seed=0,
    ),
    start("/admin/studies/own/results/rehearsal/clear/"),
    start("/admin/studies/spare/delete/", sure="on"),
    start("/admin/import/", [("design", "design.csv")], slug="never-confirmed"),
    start(f"/admin/import/{check.pk}/"),
    start("/admin/phonesthemes/", norms, min_words=5, fdr=0.05),
    start("/admin/power/", **power),
    start("/admin/backup/"),
]

facts = {
    "halfway": {"link": halfway.path, "words": list(halfway.words)},
    "done": {name: str(job.pk) for name, job in done.items()},
    "queued": {str(job.pk): job.function for job in queued},
    "words": {slug: words_of(slug) for slug in ("draft", "own", "forms")},
}
(ROOT / "facts.json").write_text(json.dumps(facts, indent=1))
run(f"backup --out {ROOT}/backup.zip")

config = connections.settings["default"] | environ.Env.db_url_config(POSTGRES) | {"OPTIONS": {}}
connections.settings["postgres"] = config
call_command("migrate", database="postgres", verbosity=0)
copy_rows("default", "postgres", silent)
dump = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", POSTGRES], text=True)
(ROOT / "postgres.sql").write_text("".join(s for s in dump.splitlines(True) if s[0] != "\\"))

shutil.rmtree(ROOT / "home/cache")
(ROOT / "home/queue.sqlite3").unlink()
shutil.make_archive(str(OUT.with_suffix("")), "zip", ROOT)
