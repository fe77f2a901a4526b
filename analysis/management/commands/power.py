from argparse import ArgumentParser
from typing import Any

from analysis.stats.defaults import MEAN_SD
from analysis.stats.power.plan import SHAPE, Plan, usual
from predictor.cli.arguments import declare, file, value, values
from predictor.cli.command import SenseCommand
from predictor.sense.questions import TASKS
from predictor.sense.selection.size import PAPER_EFFECT, SLOPE_SD, WORD_SD
from sense_study.survey.studies.access import study_named


def _number(name: str, help: str, default: object, kind: type = int, **more: Any) -> Any:
    """It is None unless given, as its default depends on other options."""
    return value(name, f"{help} (default: {default})", type=kind, **more)


class Command(SenseCommand):
    help = (
        "Simulate the chance of finding an effect, for a stored study's questions or over numbers "
        "of questions, with each number of people. Writes CSV, and with --out a plot too."
    )
    out_kinds = ("folder",)
    arguments = [
        value("--design", "use this study's own questions and plan", metavar="SLUG"),
        values("--predictor", "the model's variables; the first has the effect", default=[]),
        value("--modality", "with --study: this one's effect (default: the mean)", ""),
        _number("--word-sd", "how items differ, in logits", f"--study's, or {WORD_SD}", float),
        _number("--slope-sd", "how people differ in the effect", f"the same, or {SLOPE_SD}", float),
        _number("--mean-sd", "and in their mean on a scale", f"the same, or {MEAN_SD}", float),
        _number("--participants", "numbers of people who finish", usual("participants"), nargs="+"),
        _number("--questions", "numbers of questions per dimension", usual("questions"), nargs="+"),
        _number("--per-participant", "how many one person answers", usual("per_participant")),
        value("--task", f"default: --study's, or {Plan.task}", choices=list(TASKS)),
        _number("--targets", "targets in a question", Plan.targets),
        _number("--distractors", "distractors in a question", Plan.distractors),
        _number("--items", "items per dimension, dealt into the questions", "none is used twice"),
        _number("--points", "points of a scale", Plan.points),
        _number("--modalities", "how many dimensions or forms are tested", Plan.modalities),
        value("--seed", "another number gives other simulations", 0),
        file("--out", "also write power.csv, .svg and .pdf there", "DIR"),
    ]

    def add_arguments(self, parser: ArgumentParser) -> None:
        effects = [
            _number(
                "--effect",
                "the true correlation of appeal with the predictor",
                f"the plan's, or {PAPER_EFFECT}",
                float,
            ),
            value("--study", "take the effect from this study's answers", metavar="SLUG"),
        ]
        declare(parser.add_mutually_exclusive_group(), effects)
        super().add_arguments(parser)

    def handle(self, *args: Any, predictor: list[str], modality: str, **options: Any) -> None:
        from analysis.planning.power import chosen_effect, chosen_plan, save_power
        from analysis.stats.power.simulation import power_table
        from analysis.stats.power.summary import power_findings
        from predictor.sense.files.safe_csv import write_table

        target, earlier = (
            options[key] and study_named(options[key]) for key in ("design", "study")
        )
        plan = chosen_plan(target, earlier, predictor, **{name: options[name] for name in SHAPE})
        sds = {name: options[name] for name in ("word_sd", "slope_sd", "mean_sd")}
        effect = chosen_effect(
            target, earlier, options["effect"], modality, predictor, self.progress, **sds
        )
        table = power_table(effect, plan, options["seed"], progress=self.progress)
        if options["out"]:
            save_power(table, plan, options["out"])
        with self.output(None) as out:
            write_table(out, table.round(3))
        self.note("\n".join(power_findings(table, effect, plan)))
