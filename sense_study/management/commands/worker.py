import signal
from typing import Any

from predictor.cli.arguments import value
from predictor.cli.command import SenseCommand
from predictor.models import Job
from sense_study.processes.presence import running
from sense_study.processes.supervisor import Workers


class Command(SenseCommand):
    help = "Run jobs, with no web server. Any number of these can share one data folder."
    arguments = [
        value(
            "--lane", "take only long jobs (models, pools) or quick ones", choices=Job.Lane.values
        )
    ]

    @running()
    def handle(self, lane: str | None, **_: Any) -> None:
        workers = Workers([lane] if lane else Job.Lane.values)
        for name in (signal.SIGINT, signal.SIGTERM):
            signal.signal(name, lambda *_: workers.stopping.set())
        self.note("Waiting for jobs. Press Ctrl+C to stop.")
        workers.start()
        workers.join()
