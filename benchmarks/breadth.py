"""Every command, admin page and notebook call, at the paper's size and at ten times that.

The paper's size is 308 words, 4 questions per modality and 281 people. People are simulated.
`python -m benchmarks.breadth [NAME ...]` takes groups, commands and functions: scale, learn.
"""

import json
import re
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from benchmarks.breadth_cases import CALLS, COMMANDS, INPUTS
from benchmarks.servers import installation
from harness.live import Live

SIZES = {"words": 308, "questions": 4, "people": 281, "few": 24, "per_seed": 1}
Times = tuple[float, float]
"""Wall and CPU seconds."""

_CALLS = """
import json, time
from pathlib import Path
from analysis.formats.trials import read_trials
from analysis.stats import *
from predictor.sense import *
words, times = Path("{dir}/words.txt").read_text().split(), []
for call in {calls!r}:
    wall, cpu = time.perf_counter(), time.process_time()
    exec(call)
    times.append([time.perf_counter() - wall, time.process_time() - cpu])
print(json.dumps(times))
"""
_PAGES = "import json, benchmarks.breadth_pages as pages; print(json.dumps(pages.visit({!r})))"


def name_of(case: str) -> str:
    """The command or the function."""
    return re.findall(r"^\+?(?:\w+ = )?([\w-]+)", case)[0]


def chosen(group: str, cases: list[str], names: list[str]) -> list[str]:
    """Those asked for, after whatever they may need."""
    asked = [n for n, case in enumerate(cases) if not names or {group, name_of(case)} & {*names}]
    needed = [n for n in range(max(asked, default=0)) if cases[n][0] == "+"]
    return [cases[n].removeprefix("+") for n in sorted({*asked, *needed})]


class Bench:
    """An installation, with inputs of one size."""

    def __init__(self, live: Live, scale: int) -> None:
        self.live = live
        self.sizes = {name: size * scale for name, size in SIZES.items()}
        self.sizes["dir"] = live.home.parent
        live.skip_demo()
        live.python(INPUTS.format(**self.sizes))

    def command(self, case: str) -> Times:
        live = Live(self.live.home.with_name("new")) if name_of(case) == "restore" else self.live
        live.env["DATABASE_URL"] = ""
        if "{target}" in case:
            design = live.command("export", "paper", "--format", "design", "--out", "-").stdout
            self.sizes["target"] = re.findall(r",(\w+),target,", design)[0]
        wall, cpu = time.perf_counter(), _children_cpu()
        live.command(*(part.format(**self.sizes) for part in case.split()))
        return time.perf_counter() - wall, _children_cpu() - cpu

    def calls(self, cases: list[str]) -> list[Times]:
        calls = [case.format(**self.sizes) for case in cases]
        return self._result(_CALLS.format(calls=calls, **self.sizes))

    def pages(self, case: str) -> dict[str, list]:
        return self._result(_PAGES.format(case.partition(" ")[2]))

    def _result(self, code: str) -> Any:
        return json.loads(self.live.python(code).splitlines()[-1])


def _children_cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def command_rows(benches: list[Bench], case: str) -> Iterator[tuple[str, list[Times]]]:
    if name_of(case) != "pages":
        option = re.search(r" --(format \w+|language \w+|trials|responses|pool)", case)
        yield f"`{name_of(case)}{option[0] if option else ''}`", [b.command(case) for b in benches]
        return
    small, large = (bench.pages(case) for bench in benches)
    slowest = max(large, key=lambda path: large[path][1])
    for path in small.keys() & large.keys():
        if more := large[path][2] > small[path][2]:
            yield f"`{path}`, with more queries when large", [small[path][:2], large[path][:2]]
        if path == slowest and not more:
            yield f"`{path}`, slowest of {len(large)} pages", [small[path][:2], large[path][:2]]


def call_rows(benches: list[Bench], cases: list[str]) -> Iterator[tuple[str, list[Times]]]:
    for case, *times in zip(cases, *(bench.calls(cases) for bench in benches), strict=True):
        yield f"`{name_of(case)}()`", times


def main(names: list[str]) -> None:
    steps = [
        (group, command_rows, case)
        for group, cases in COMMANDS.items()
        for case in chosen(group, cases, names)
    ] + [
        (group, call_rows, calls)
        for group, cases in CALLS.items()
        if (calls := chosen(group, cases, names))
    ]
    if not steps:
        sys.exit(f"Name a command, a function or a group: {', '.join(COMMANDS)}.")
    failures = 0
    with ExitStack() as stack:
        benches = [Bench(stack.enter_context(installation("SQLite")), scale) for scale in (1, 10)]
        print("| Group | Case | Wall, s | CPU, s | Ten times: wall | CPU |")
        print("|---|---|--:|--:|--:|--:|")
        for group, rows, case in steps:
            try:
                for label, times in rows(benches, case):
                    cells = " | ".join(f"{seconds:.2f}" for pair in times for seconds in pair)
                    print(f"| {group} | {label} | {cells} |", flush=True)
            except AssertionError as error:
                failures += 1
                print(f"Failed: {case}\n{error}", file=sys.stderr)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main(sys.argv[1:])
