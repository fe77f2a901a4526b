from argparse import ArgumentParser
from typing import Any

from analysis.stats.defaults import EFFECT
from predictor.cli.command import SenseCommand
from sense_study.survey.studies.access import study_named


class Command(SenseCommand):
    help = (
        "Rehearse a study with simulated people, who replace any earlier ones. They take no place "
        "in the study, and appear only in reports and exports made with --simulated."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the study")
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--participants", type=int, metavar="N", help="how many finish")
        what.add_argument("--clear", action="store_true", help="delete the simulated people")
        parser.add_argument(
            "--effect",
            type=float,
            default=EFFECT,
            metavar="R",
            help="true correlation of a word's rating with its appeal; 0 for a model that knows "
            "nothing (default: %(default)s)",
        )
        parser.add_argument(
            "--careless",
            type=float,
            default=0,
            metavar="SHARE",
            help="share of people, from 0 to 1, who hurry and pick the first words (default: 0)",
        )
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="(default: 0)")

    def handle(self, slug: str, participants: int, clear: bool, **options: Any) -> None:
        from analysis.people.rehearsing import clear_simulation, simulate

        study = study_named(slug)
        if clear:
            deleted = clear_simulation(study, progress=self.progress)
            self.stdout.write(f"Simulated people deleted from {slug}: {deleted:,}.")
            return
        settings = {name: options[name] for name in ("effect", "careless", "seed")}
        simulate(study, participants, **settings, progress=self.progress)
        self.stdout.write(
            f"Simulated people in {slug}: {participants:,}. For their report, run:\n"
            f"  sense-study analyze {slug} --simulated --out rehearsal"
        )
