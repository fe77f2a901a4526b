import re

from django.core.management import get_commands

import analysis.stats
import predictor.sense
from harness.live import ROOT

CASES = (ROOT / "benchmarks/breadth_cases.py").read_text()
"""As text, since tests import no benchmark."""


def test_every_command_is_in_a_benchmark():
    ours = {name for name, app in get_commands().items() if (ROOT / app.split(".")[0]).is_dir()}
    under_load = {"serve", "worker"}
    assert ours - set(re.findall(r'["}]\+?(\w+) ', CASES)) == under_load


def test_every_notebook_function_is_in_a_benchmark():
    functions = {
        name for name in predictor.sense.__all__ + analysis.stats.__all__ if name.islower()
    }
    inside_others = {"analyze", "compare_ratings"}
    assert functions - set(re.findall(r"(\w+)\(", CASES)) == inside_others
