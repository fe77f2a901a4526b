"""Runs the benchmarks one after another: `python -m benchmarks [NAME ...]`."""

import subprocess
import sys
import time
from pathlib import Path

from benchmarks.needs import SKIPPED

scripts = sorted(Path(__file__).parent.glob("[!_]*.py"))
NAMES = [path.stem for path in scripts if '__name__ == "__main__"' in path.read_text()]
if set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"Choose from: {', '.join(NAMES)}.")

ended = {}
# `screening` rates every candidate, which takes 20 minutes, so it runs only when named.
for name in sys.argv[1:] or [name for name in NAMES if name != "screening"]:
    print(f"\n## {name}\n", flush=True)
    start = time.perf_counter()
    status = subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode
    ended[name] = {0: "done", SKIPPED: "skipped"}.get(status, "failed"), time.perf_counter() - start
print("\n| Benchmark | Ended | Minutes |\n|---|---|--:|")
for name, (how, seconds) in ended.items():
    print(f"| {name} | {how} | {seconds / 60:.1f} |")
sys.exit(any(how == "failed" for how, _ in ended.values()))
