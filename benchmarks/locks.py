"""The longest that replacing or clearing a large simulation keeps a live answer waiting."""

from benchmarks.servers import installation
from harness.crowd import open_study

PEOPLE = 30_000

_MEASURE = """
import threading, time
from django.db import connection, transaction
from analysis.people.rehearsing import clear_simulation, simulate
from sense_study.survey.studies.access import COMMAND_LINE

def answer(waits, stop):
    while not stop.wait(0.1):
        began = time.perf_counter()
        with transaction.atomic():
            waits.append(time.perf_counter() - began)

def time_locks(execute, sql, *args):
    result = execute(sql, *args)
    if sql.startswith("BEGIN"):
        began, used = time.perf_counter(), time.thread_time()
        note = lambda: locks.append((time.perf_counter() - began, time.thread_time() - used))
        connection.run_on_commit.append((set(), note, False))
    return result

simulate(study, COMMAND_LINE, {people}, effect=0.4)
for name, act in [
    ("Replace", lambda: simulate(study, COMMAND_LINE, {people}, effect=0)),
    ("Clear", lambda: clear_simulation(study, COMMAND_LINE)),
]:
    locks, waits, stop = [], [], threading.Event()
    (participant := threading.Thread(target=answer, args=(waits, stop))).start()
    with connection.execute_wrapper(time_locks):
        act()
    stop.set()
    participant.join()
    figures = [*map(max, zip(*locks)), max(waits)]
    print(f"| {{name}} |", *(f"{{1000 * figure:.0f}} |" for figure in figures))
"""


def main() -> None:
    print(f"| {PEOPLE:,} people on SQLite | Longest lock, ms | Its CPU, ms | Longest wait, ms |")
    print("|---|---|---|---|")
    with installation("SQLite") as live:
        print(open_study(live, _MEASURE.format(people=PEOPLE)))


if __name__ == "__main__":
    main()
