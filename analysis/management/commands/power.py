from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any

from analysis.stats.power.plan import Plan
from predictor.cli.command import SenseCommand
from predictor.sense.errors import SenseError
from sense_study.survey.studies.access import study_named


class Command(SenseCommand):
    help = (
        "Simulate the chance of finding an effect, over numbers of participants and of questions "
        "per modality. Writes CSV, and with --out a plot too."
    )
    out_kinds = ("folder",)

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument(
            "--effect",
            type=float,
            metavar="R",
            help="the true correlation of a word's rating with its appeal, such as 0.37",
        )
        source.add_argument("--study", metavar="SLUG", help="take the effect from this study")
        parser.add_argument(
            "--modality", default="", help="with --study: this one's effect (default: the mean)"
        )
        parser.add_argument(
            "--word-sd",
            type=float,
            metavar="SD",
            help="how much words differ in appeal (default: the study's, or about the paper's)",
        )
        for name, meaning in (
            ("participants", "numbers of people who finish"),
            ("questions", "numbers of questions per modality"),
            ("per_participant", "how many of a modality's questions one person answers"),
            ("targets", "targets in a question"),
            ("distractors", "distractors in a question"),
            ("modalities", "how many modalities, or forms, the correction covers"),
        ):
            default = getattr(Plan, name)
            several = isinstance(default, tuple)
            parser.add_argument(
                f"--{name.replace('_', '-')}",
                type=int,
                nargs="+" if several else None,
                default=default,
                metavar="N",
                help=f"{meaning} (default: {' '.join(map(str, default)) if several else default})",
            )
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="(default: 0)")
        parser.add_argument(
            "--out", type=Path, metavar="DIR", help="also write power.csv, .svg and .pdf there"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from analysis.explore.planning import chosen_effect, save_power
        from analysis.stats.power.simulation import power_table
        from analysis.stats.power.summary import power_findings
        from predictor.sense.files.tables import write_table

        plan = Plan(**{field.name: options[field.name] for field in fields(Plan)})
        if options["modality"] and not options["study"]:
            raise SenseError("--modality picks an effect from a study, so it needs --study.")
        study = study_named(options["study"]) if options["study"] else None
        effect = chosen_effect(
            study, options["modality"], options["effect"], options["word_sd"], self.progress
        )
        table = power_table(effect, plan, options["seed"], progress=self.progress)
        if options["out"]:
            save_power(table, plan, options["out"])
        with self.output(None) as out:
            write_table(out, table.round(3))
        self.note("\n".join(power_findings(table, effect, plan)))
