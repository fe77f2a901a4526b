import shlex
from typing import Any

from analysis.stats.defaults import EFFECT, MEAN_SD
from predictor.cli.arguments import STUDY, switch, value
from predictor.cli.command import SenseCommand
from predictor.sense.selection.size import SLOPE_SD
from sense_study.survey.studies.access import COMMAND_LINE, study_named


class Command(SenseCommand):
    help = (
        "Rehearse a study with simulated people, who replace any earlier ones. They take no place "
        "in the study, and appear only in reports and exports made with --simulated."
    )
    arguments = [
        STUDY,
        value(
            "--effect",
            "the true correlation of appeal with the predictor; 0 is no effect "
            f"(default: the plan's, or {EFFECT})",
            type=float,
        ),
        value("--predictor", "the variable that has the effect (default: the plan's first)", ""),
        value("--slope-sd", "how people differ in the effect, in logits", SLOPE_SD),
        value("--mean-sd", "how people differ in their mean on a scale, in logits", MEAN_SD),
        value("--careless", "the share, from 0 to 1, who hurry and pick what comes first", 0.0),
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
        names = "effect", "predictor", "slope_sd", "mean_sd", "careless", "seed"
        settings = {name: options[name] for name in names}
        simulate(study, COMMAND_LINE, participants, **settings, progress=self.progress)
        unplanned = options["predictor"] not in ("", *study.predictors)
        named = f" --predictor {shlex.quote(options['predictor'])}" * unplanned
        self.stdout.write(
            f"Simulated people in {slug}: {participants:,}. For their report, run:\n"
            f"  sense-study analyze {slug} --simulated{named} --out rehearsal"
        )
