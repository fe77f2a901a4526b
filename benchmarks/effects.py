"""The mixed model: its CPU time beside lme4's, and how often it rejects at 5% in null studies.

`python -m benchmarks.effects [speed | null | shapes]` runs one part.
"""

import shutil
import subprocess
import sys
from contextlib import suppress
from itertools import product
from tempfile import TemporaryDirectory

import numpy as np

from analysis.stats.effects import controls, effects
from analysis.stats.effects.sample import is_logistic
from analysis.stats.responses import Responses
from analysis.stats.significance import ALPHA
from analysis.stats.simulation import simulate_responses
from benchmarks import needs
from benchmarks.timing import timed
from harness import published
from harness.judging import ROUNDS, answered, dealt_design, null_ps
from harness.null_studies import STUDIES
from predictor.sense.questions.measures import with_measures

_LME4 = """suppressMessages(library({})); long <- read.csv(commandArgs(TRUE))
fit <- function(data) summary({})
warm <- fit(long[long$modality == long$modality[1], ])
cat(sum(system.time(lapply(split(long, long$modality), fit))[1:2]))"""
_MODELS = {
    "choose": "glmer(mark ~ x + (1 | word) + (0 + x | person), data, binomial)",
    "best-worst": "lmer(mark ~ x + (1 | word) + (0 + x | person), data, REML = FALSE)",
    "scale": "lmer(mark ~ x + (1 | word) + (1 + x || person), data, REML = FALSE)",
}
_SHAPES = [
    *[(1, 6, 1, 1, 300, 1), (1, 4, 0, 4, 40, 12), (3, 7, 0, 1, 100, 2)],
    *[(3, 7, 1, 1, 100, 2), (1, 2, 0, 4, 40, 12)],
]


def lme4_seconds(responses: Responses, name: str, package: str) -> float:
    """For the fits alone, once R has loaded the data and all the code."""
    design = responses.design
    among = design["question" if responses.task.relative else "modality"]
    x = design[name] - design[name].groupby(among).transform("mean")
    long = design[["modality", "word"]].assign(x=x / x.std()).iloc[responses.row]
    with TemporaryDirectory() as folder:
        long.assign(mark=responses.mark, person=responses.person).to_csv(f"{folder}/long.csv")
        program = _LME4.format(package, _MODELS[responses.task.name]).replace("\n", "; ")
        command = ["Rscript", "-e", program, f"{folder}/long.csv"]
        done = subprocess.run(command, capture_output=True, text=True)
    if "no package called" in done.stderr:
        needs.skip(f"this needs R's {package}.")
    done.check_returncode()
    return float(done.stdout)


def speed() -> None:
    if not shutil.which("Rscript"):
        needs.skip("this needs R, with lme4 and lmerTest.")
    needs.data("other_studies")
    folder = needs.data("paper_study").parent
    paper = published.paper(folder)
    studies = {"The paper's": (paper, "rating"), "Hollis's": (published.hollis(folder), "aoa")}
    for task, size in ("choose", 4), ("best-worst", 4), ("scale", 1):
        design = dealt_design(task, 100, size, ROUNDS[task], dimensions="abc").assign(
            picks=1 + (task == "choose")
        )
        responses = answered(design, 300, 25, design["rating"], slope_sd=0.5, mean_sd=0.5)
        studies[f"Simulated: {task}"] = responses, "rating"
    effects(paper)
    print("| Study | Marks | Ours | lme4 | With lmerTest's p |\n|---|--:|--:|--:|--:|")
    for label, (responses, name) in studies.items():
        ours = timed(effects, responses, [name])[0]
        packages = ["lme4", "lmerTest"][: 1 if is_logistic(responses.design) else 2]
        theirs = [lme4_seconds(responses, name, package) for package in packages]
        times = " | ".join(f"{each:.2f} s ({ours / each:.0%})" for each in theirs)
        print(f"| {label} | {len(responses.mark):,} | {ours:.2f} s | {times} |", flush=True)
    design = with_measures(paper.design)
    for people in 281, 30_000:
        responses = simulate_responses(design, people)
        first, table = timed(effects, responses)
        total = first + timed(controls, responses, (), table)[0]
        print(f"\nEffects and controls, the paper's design, {people:,} people: {total:.1f} CPU-s")


def _rejected(task: str, people: int, items: int, sd: float, **shape: int) -> str:
    p = null_ps(task, people, items, sd, STUDIES, **shape)
    untested = int(np.isnan(p).sum())
    return f"{np.mean(p < ALPHA):.1%}" + f" ({untested} untested)" * bool(untested)


def null() -> None:
    print("| Task | People | Items | People alike | People differ |\n|---|--:|--:|--:|--:|")
    for task, people, items in product(ROUNDS, (20, 300), (8, 100)):
        rates = " | ".join(_rejected(task, people, items, sd) for sd in (0, 1))
        print(f"| {task} | {people} | {items} | {rates} |", flush=True)


def shapes() -> None:
    """Other kinds of choice. Where a question has few targets, people are alike.

    For if they differed about a slope of zero, a lone target would truly be chosen above chance.
    """
    print("| Picks | Options | Targets | Sets for each item | People | Pages | Rejected |")
    print("|--:" * 7 + "|")
    for picks, size, targets, rounds, people, pages in _SHAPES:
        shape = {"picks": picks, "size": size, "targets": targets, "rounds": rounds, "pages": pages}
        rate = _rejected("choose", people, 4 * max(size, 6), not targets, **shape)
        cells = picks, size, targets or "half", rounds, people, pages, rate
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    for part in speed, null, shapes:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with suppress(needs.Skipped):
                part()
            print()
