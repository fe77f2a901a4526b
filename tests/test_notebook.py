import re
import subprocess
import sys
from importlib import import_module

import pytest

from harness.live import ROOT

PAGE = (ROOT / "docs/python-api.md").read_text()


@pytest.mark.parametrize("package", ["predictor.sense", "analysis.stats"])
def test_every_public_name_exists_and_is_documented(package):
    module = import_module(package)
    for name in module.__all__:
        assert type(getattr(module, name)) is not type(module)
        assert f"{name}`" in PAGE


def test_the_example_runs_without_django_or_torch():
    example = re.search(r"```python\n(.*?)```", PAGE, re.S)[1]
    report = "import sys; print(len(results.correlations), {'django', 'torch'} & set(sys.modules))"
    shown = subprocess.check_output([sys.executable, "-c", example + report], cwd=ROOT, text=True)
    assert shown == "2 set()\n"
