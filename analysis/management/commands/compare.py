from typing import Any

from predictor.cli.arguments import SIMULATED, STUDY, file, values
from predictor.cli.command import SenseCommand
from sense_study.survey.studies.access import study_named


class Command(SenseCommand):
    help = (
        "Rate a study's words with stored models, and show which of them, or the study's own "
        "ratings, predicts its participants best. Writes CSV, with the best first."
    )
    out_kinds = ("folder",)
    arguments = [
        STUDY,
        values(
            "--model",
            "one or more models (default: nonces, or multilingual if not English)",
            dest="models",
        ),
        SIMULATED,
        file("--out", "also write the differences, each modality's r and a figure there", "DIR"),
    ]

    def handle(self, slug: str, simulated: bool, **options: Any) -> None:
        from analysis.explore.comparing import WARNING, compare_study, save_comparison
        from analysis.stats.comparison.summary import comparison_findings
        from analysis.stats.naming import labelled
        from predictor.sense.files.safe_csv import write_table

        models = options["models"] or []
        comparison = compare_study(study_named(slug), models, simulated, self.progress)
        if options["out"]:
            save_comparison(comparison, options["out"], simulated)
        with self.output(None) as out:
            write_table(out, labelled(comparison.models.round(4), simulated))
        self.note("\n".join([WARNING] * simulated + comparison_findings(comparison)))
