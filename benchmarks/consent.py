"""The time from pressing "I agree" to the first question, as a study grows."""

from benchmarks.servers import databases, installation
from harness.crowd import SLUG, open_study

SIZES = (281, 30_000)

# Simulated people stand in for earlier finishers, in a database that is then thrown away.
_MEASURE = """
import statistics, time
from django.test import Client
from analysis.people.rehearsing import simulate
from sense_study.survey.running.places import recount
from sense_study.survey.studies.access import COMMAND_LINE
from harness.visitor import Visitor
simulate(study, COMMAND_LINE, {size}, effect=0.4)
study.participants.update(kind="real")
recount(study)
wall, cpu = [], []
for _ in range(100):
    visitor = Visitor("/s/{slug}/", Client(SERVER_NAME="localhost"))
    began, used = time.perf_counter(), time.process_time()
    assert visitor.agree().words
    wall.append(time.perf_counter() - began)
    cpu.append(time.process_time() - used)
print(1000 * statistics.median(wall), 1000 * statistics.median(cpu))
"""


def milliseconds(database: str, size: int) -> list[float]:
    with installation(database) as live:
        printed = open_study(live, _MEASURE.format(size=size, slug=SLUG), quota=50_000)
    return [float(figure) for figure in printed.split()]


def main() -> None:
    print(f"| Database | Median ms | {SIZES[0]:,} people | {SIZES[1]:,} people | Ratio |")
    print("|---|---|---|---|---|")
    for database in databases():
        figures = [milliseconds(database, size) for size in SIZES]
        for name, small, large in zip(("wall", "web process CPU"), *figures, strict=True):
            print(f"| {database} | {name} | {small:.1f} | {large:.1f} | {large / small:.2f} |")


if __name__ == "__main__":
    main()
