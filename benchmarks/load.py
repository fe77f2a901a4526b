"""500 people at once, each answering every 5 s, while a large export runs again and again."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import quantiles

from benchmarks.servers import databases, installation, serve
from harness.crowd import SLUG, Crowd, Shape, open_study, stored_answers

PEOPLE, PAUSE = 500, 5
EXPORTED = 10_000


def measure(database: str, shape: Shape) -> str:
    with installation(database) as live, ThreadPoolExecutor(1) as background:
        open_study(live, replace(shape, pages=Shape.pages).code("large"), shape)
        live.command("simulate", "large", "--participants", EXPORTED)
        serve(live)
        running = background.submit(Crowd(live).run, PEOPLE, PEOPLE, PAUSE)
        exports = 0
        while not running.done():
            live.command("export", "large", "--simulated", "--out", live.home / "large.csv")
            live.command("export", SLUG, "--out", live.home / "running.csv")
            exports += 2
        crowd = running.result()
        stored = stored_answers(live)
    lost = sum(stored.get(page) != words for page, words in crowd.acknowledged.items())
    percentiles = quantiles(crowd.seconds, n=100)
    seconds = percentiles[49], percentiles[94], max(crowd.seconds), max(crowd.entering)
    times = [f"{1000 * s:.0f} ms" for s in seconds]
    cells = [database, crowd.finished, len(crowd.seconds), exports, len(crowd.errors), lost, *times]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["SQLite", "PostgreSQL"], help="default: both")
    shape, given = Shape.parse(parser)
    print("| Database | Finished | Answers | Exports | Errors | Lost | p50 | p95 | Max | Entry |")
    print("|---" * 10 + "|")
    for database in [given.database] if given.database else databases():
        print(measure(database, shape), flush=True)


if __name__ == "__main__":
    main()
