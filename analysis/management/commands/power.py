from dataclasses import fields
from typing import Any

from analysis.stats.power.plan import Plan
from predictor.cli.arguments import file, value
from predictor.cli.command import SenseCommand
from predictor.sense.errors import SenseError
from sense_study.survey.studies.access import study_named


class Command(SenseCommand):
    help = (
        "Simulate the chance of finding an effect, over numbers of participants and of questions "
        "per modality. Writes CSV, and with --out a plot too."
    )
    out_kinds = ("folder",)
    arguments = [
        value("--modality", "with --study: this one's effect (default: the mean)", ""),
        value("--word-sd", "spread of appeal (default: the study's, or the paper's)", type=float),
        value("--participants", "numbers of people who finish", Plan.participants),
        value("--questions", "numbers of questions per modality", Plan.questions),
        value("--per-participant", "how many of those one person answers", Plan.per_participant),
        value("--targets", "targets in a question", Plan.targets),
        value("--distractors", "distractors in a question", Plan.distractors),
        value("--modalities", "how many modalities or forms are tested", Plan.modalities),
        value("--seed", "another number gives other simulations", 0),
        file("--out", "also write power.csv, .svg and .pdf there", "DIR"),
    ]
    one_of = [
        value("--effect", "the true correlation of rating with appeal, such as 0.37", type=float),
        value("--study", "take the effect from this study", metavar="SLUG"),
    ]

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
