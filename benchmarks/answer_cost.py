"""CPU per answer, server and database together, beside the same survey in oTree.

Both sides take 100 people, 20 at a time, from the consent page to the end. `--otree` names the
script that runs oTree under this load. PostgreSQL must be on this machine and otherwise idle.
"""

import argparse
import ast
import json
import os
import subprocess
from pathlib import Path

import psutil
import psycopg

from benchmarks.servers import databases, installation, serve
from harness.crowd import Crowd, Shape, open_study, stored_answers
from harness.live import Live, free_port

PEOPLE, AT_ONCE = 100, 20


def cpu_seconds(live: Live, server: int) -> float:
    """PostgreSQL's share is its connections to our database, and its background processes."""
    processes = [psutil.Process(server), *psutil.Process(server).children(recursive=True)]
    if url := live.env["DATABASE_URL"]:
        with psycopg.connect(url) as connection:
            rows = connection.execute(
                "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid() "
                "AND (datname IS NULL OR datname = current_database())"
            )
            processes += [psutil.Process(pid) for (pid,) in rows]
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def ours(database: str, shape: Shape) -> float:
    with installation(database) as live:
        open_study(live, shape=shape)
        server = serve(live)
        before = cpu_seconds(live, server)
        crowd = Crowd(live).run(PEOPLE, AT_ONCE)
        spent = cpu_seconds(live, server) - before
        assert (crowd.errors, crowd.finished) == ([], PEOPLE)
        assert stored_answers(live) == crowd.acknowledged
    return 1000 * spent / len(crowd.acknowledged)


def otree(script: Path, database: str, route: str) -> float:
    load = ["load.py", "-n", PEOPLE, "-c", AT_ONCE, "--out", "result.json"]
    arguments = [{"SQLite": "sqlite", "PostgreSQL": "postgres"}[database]]
    arguments += load if route == "pages" else ["load_live.py"]
    ports = {"PORT": str(free_port()), "PGPORT": str(free_port())}
    printed = subprocess.check_output(
        ["bash", script, *map(str, arguments)], env=os.environ | ports, text=True
    )
    figures = (json.loads if route == "pages" else ast.literal_eval)(printed.splitlines()[-1])
    assert figures["answers"] == 22 * PEOPLE
    return figures["web_cpu_ms_per_answer"] + figures["db_cpu_ms_per_answer"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--otree", type=Path, default=os.environ.get("SENSE_BENCH_OTREE"))
    shape, given = Shape.parse(parser)
    script = None if shape.task else given.otree  # oTree's survey is the paper's.
    print("| Database | Ours, CPU-ms | oTree's route | oTree, CPU-ms | Ratio |")
    print("|---|---|---|---|---|")
    for database in databases():
        cost = ours(database, shape)
        if not script:
            print(f"| {database} | {cost:.2f} | not run | | |")
            continue
        for route in ("pages", "websocket"):
            peer = otree(script, database, route)
            print(
                f"| {database} | {cost:.2f} | {route} | {peer:.1f} | {peer / cost:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
