"""Runs the benchmarks one after another: `python -m benchmarks [NAME ...]`."""

import os
import subprocess
import sys

# `screening` rates every candidate, which takes 20 minutes, so it runs only when named.
NAMES = [
    *("encoding", "generator", "design", "pool", "answer_cost", "load", "consent", "balance"),
    *("analysis", "calibration", "effects", "formats", "phonesthemes", "power", "breadth", "locks"),
    *("dealing", "media", "learning", "small_norms"),
]

if not os.environ.get("SENSE_TEST_DATA"):
    sys.exit("Set SENSE_TEST_DATA to the folder of norms and lexicons: see docs/benchmarks.md.")
failed = []
for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}\n", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
