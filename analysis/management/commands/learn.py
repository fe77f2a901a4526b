from typing import Any

from predictor.cli.arguments import SIMULATED, file, value, values
from predictor.cli.command import SenseCommand
from predictor.sense.models.store import CURVE, MODELS
from sense_study.survey.studies.access import COMMAND_LINE, study_named


class Command(SenseCommand):
    help = (
        "Store a model that has learned from studies' answers. Writes CSV: its agreement with "
        "people before and after, on words that the fit never saw."
    )
    out_kinds = ("folder",)
    arguments = [
        value("name", "the new model's name"),
        values("--study", "one or more studies, of any task", metavar="SLUG", required=True),
        value(
            "--from",
            "the model to begin from (default: nonces, or multilingual if not English)",
            dest="base",
            metavar="MODEL",
        ),
        SIMULATED,
        value("--seed", "the same number holds out the same words", 0),
        file("--out", "also write the agreement and the learning curve there", "DIR"),
    ]

    def handle(
        self, name: str, base: str | None, simulated: bool, seed: int, **options: Any
    ) -> None:
        from analysis.explore.learning import learn_from
        from analysis.stats.learning.summary import curve_figure
        from analysis.stats.naming import labelled
        from predictor.sense.files.safe_csv import save_table, write_table
        from predictor.sense.plotting import save_figure

        studies = [study_named(slug) for slug in options["study"]]
        learned = learn_from(name, studies, COMMAND_LINE, base, simulated, seed, self.progress)
        if folder := options["out"]:
            save_table(folder / "agreement.csv", labelled(learned.agreement, simulated))
            save_table(folder / f"{CURVE}.csv", labelled(learned.curve, simulated))
            save_figure(curve_figure(learned.curve, simulated), folder / CURVE)
        with self.output(None) as out:
            write_table(out, labelled(learned.agreement.round(4), simulated))
        stored = f"Stored in {MODELS.folder(name)}, with its curve. Use it with --model {name}."
        self.note("\n".join([*learned.findings, stored]))
