import ast
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
OURS = {path.parent.name for path in ROOT.glob("*/__init__.py")}
PRODUCT = ["requirements.txt", "requirements-speech.txt"]
EVERY = [*PRODUCT, "requirements-dev.txt"]
NEVER_IMPORTED = {
    "django-csp": "a middleware in the settings",
    "pystemmer": "snowballstemmer's quick engine",
}


def read(*files):
    lines = [line for file in files for line in (ROOT / file).read_text().splitlines()]
    return [Requirement(line) for line in lines if line and line[0] != "#"]


def listed(*files):
    return {canonicalize_name(each.name) for each in read(*files)}


def imported(*folders):
    modules = set()
    for file in (file for folder in folders for file in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    names = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - OURS
    packages = packages_distributions() | {"piper": ["piper-tts"]}
    return {canonicalize_name(packages.get(name, [name])[0]) for name in names}


def test_the_product_lists_exactly_what_it_imports():
    assert imported("sense_study", "predictor", "analysis") | {*NEVER_IMPORTED} == listed(*PRODUCT)


def test_the_tools_list_what_they_import():
    needed = imported("tests", "harness", "benchmarks", ".ci")
    assert needed <= listed(*EVERY, "benchmarks/requirements.txt")


@pytest.mark.parametrize("file", [*EVERY, ".ci/lock-limits.txt"])
def test_the_lock_is_within_the_ranges(file):
    lock = read("requirements.lock")
    for wanted in read(file):
        pins = [pin for pin in lock if pin.name == canonicalize_name(wanted.name)]
        within = [str(pin.specifier).removeprefix("==") in wanted.specifier for pin in pins]
        assert within and (any if wanted.marker else all)(within), f"Run `make lock` for {wanted}"
