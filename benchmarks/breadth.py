"""Every command, admin page and notebook call, at the paper's size and at ten times that.

The paper's size is 308 words, 4 questions per modality and 281 people. People are simulated.
"""

import json
import re
import time

from benchmarks.servers import installation
from harness.live import Live

SCALES = (1, 10)

COMMANDS = [
    "--help",
    "study list",
    "score --file {dir}/words.txt",
    "generate --seeds {dir}/seeds.txt --out {dir}/candidates.csv",
    "why kwean",
    "pool mine --candidates {dir}/words.txt",
    "design big --questions {questions}",
    "design_forms forms hand_arm:-ing --questions {questions}",
    "veto big {word}",
    "simulate big --participants {people}",
    "analyze big --simulated --out {dir}/report",
    "compare big --simulated --model nonces",
    "export big --format design --out {dir}/design.csv",
    "export big --format qualtrics --simulated --out {dir}/qualtrics.csv",
    "export big --format long --simulated --out {dir}/long.csv",
    "export big --format bundle --simulated --out {dir}/bundle.zip",
    "export big --format qsf --out {dir}/survey.qsf",
    "import_study again --design {dir}/design.csv --responses {dir}/qualtrics.csv",
    "power --effect 0.37 --participants {people} --questions {questions}",
    "backup --out {dir}/backup.zip",
]
CALLS = [
    "score(words)",
    "generate(installed_lexicon(), seeds)",
    "design = design_stimuli(load_pool(), Settings(questions=questions))",
    "balance_table(design)",
    "replace_word(design, design.word[0], load_pool(), Settings(questions=questions))",
    "responses = simulate_responses(design, people)",
    "analyze_responses(responses)",
    "compare_models(responses, ['nonces'])",
    "power_table(Effect(0.37), Plan(participants=[people], questions=[questions]))",
]

_INPUTS = """
from pathlib import Path
from predictor.sense import installed_lexicon, load_pool
words = list(load_pool().table.word.sample({words}, random_state=0))
seeds = list(installed_lexicon().words)[::15][:{words}]
questions, people = {questions}, {people}
Path("{dir}/words.txt").write_text("\\n".join(words))
Path("{dir}/seeds.txt").write_text("\\n".join(seeds))
"""
_CALLS = """
import json, time
from analysis.stats import *
from predictor.sense import *
seconds = {}
for call in %r:
    start = time.perf_counter()
    exec(call)
    seconds[call.split(" = ")[-1].split("(")[0]] = time.perf_counter() - start
print(json.dumps(seconds))
"""
# The imported copy's people stand in for real ones, in a database that is then thrown away.
_PAGES = """
import json, re, time
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from predictor.jobs.execute import execute
from predictor.models import Job
from sense_study.survey.running import places
from sense_study.survey.models import Study

Study.objects.get(slug="again").participants.update(kind="imported")
places.recount(Study.objects.get(slug="again"))
client = Client(headers={"host": "localhost"})
client.force_login(User.objects.get(), "django.contrib.auth.backends.ModelBackend")
client.post("/admin/studies/again/results/", {"min_words": 3})
for job in Job.objects.filter(state="queued"):
    execute(job.pk)
waiting, pages = ["/admin/"], {}
for path in waiting:
    name = re.sub(r"/(\\d+|[0-9a-f-]{36})/", "/N/", path)
    if name not in pages:
        start = time.perf_counter()
        with CaptureQueriesContext(connection) as queries:
            response = client.get(path)
        pages[name] = [time.perf_counter() - start, len(queries)]
        assert response.status_code < 500, path
        if not response.streaming:
            waiting += re.findall(r'href="(/admin/[^"?#]*/)"', response.text)
print(json.dumps(pages))
"""


def time_commands(live: Live, sizes: dict[str, object]) -> dict[str, float]:
    seconds = {}
    for line in COMMANDS:
        if "{word}" in line:
            design = live.command("export", "big", "--format", "design", "--out", "-").stdout
            sizes["word"] = re.findall(r",(\w+),target,", design)[0]
        start = time.perf_counter()
        live.command(*line.format(**sizes).split())
        name = re.sub(r" \w+ --format", " --format", line) if "--format" in line else line
        seconds[" ".join(name.split()[: 3 if "--format" in line else 1])] = (
            time.perf_counter() - start
        )
    return seconds


def measure(scale: int) -> list[dict]:
    with installation("SQLite") as live:
        sizes = {"words": 308 * scale, "questions": 4 * scale, "people": 281 * scale}
        inputs = _INPUTS.format(dir=live.home.parent, **sizes)
        live.skip_demo()
        live.python(inputs)
        commands = time_commands(live, sizes | {"dir": live.home.parent})
        calls = json.loads(live.python(inputs + _CALLS % CALLS))
        return [commands, calls, json.loads(live.python(_PAGES))]


def main() -> None:
    commands, calls, pages = zip(*map(measure, SCALES), strict=True)
    for title, (small, large) in [("Command", commands), ("Notebook call", calls)]:
        print(f"| {title} | Paper's size | Ten times |\n|---|--:|--:|")
        for name in small:
            print(f"| `{name}` | {small[name]:.1f} s | {large[name]:.1f} s |")
        print()
    small, large = pages
    print(f"| Slowest of {len(large)} pages, first visit | Paper's size | Ten times |")
    print("|---|--:|--:|")
    for name in sorted(large, key=lambda name: -large[name][0])[:6]:
        print(f"| `{name}` | {1000 * small[name][0]:.0f} ms | {1000 * large[name][0]:.0f} ms |")
    growing = [name for name in small if large[name][1] > small[name][1]]
    print(f"\nPages that make more queries at ten times the size: {growing or 'none'}")


if __name__ == "__main__":
    main()
