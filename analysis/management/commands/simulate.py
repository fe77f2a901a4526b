from typing import Any

from analysis.stats.defaults import EFFECT
from predictor.cli.arguments import STUDY, switch, value
from predictor.cli.command import SenseCommand
from sense_study.survey.studies.access import COMMAND_LINE, study_named


class Command(SenseCommand):
    help = (
        "Rehearse a study with simulated people, who replace any earlier ones. They take no place "
        "in the study, and appear only in reports and exports made with --simulated."
    )
    arguments = [
        STUDY,
        value("--effect", "the true correlation of rating with appeal; 0 is no effect", EFFECT),
        value("--careless", "the share, from 0 to 1, who hurry and pick the first words", 0.0),
        value("--seed", "another number gives other people", 0),
    ]
    one_of = [
        value("--participants", "how many finish", type=int),
        switch("--clear", "delete the simulated people"),
    ]

    def handle(self, slug: str, participants: int, clear: bool, **options: Any) -> None:
        from analysis.people.rehearsing import clear_simulation, simulate

        study = study_named(slug)
        if clear:
            deleted = clear_simulation(study, COMMAND_LINE)
            self.stdout.write(f"Simulated people deleted from {slug}: {deleted:,}.")
            return
        settings = {name: options[name] for name in ("effect", "careless", "seed")}
        simulate(study, COMMAND_LINE, participants, **settings, progress=self.progress)
        self.stdout.write(
            f"Simulated people in {slug}: {participants:,}. For their report, run:\n"
            f"  sense-study analyze {slug} --simulated --out rehearsal"
        )
