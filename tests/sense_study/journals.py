"""SQLite's two ways of journalling. Which one is used depends on the version that is installed."""

import os

VERSIONS = {"wal": (3, 51, 3), "truncate": (3, 40, 1)}


def use_journal(live, mode, folder):
    (folder / "sitecustomize.py").write_text(
        f"import sqlite3; sqlite3.sqlite_version_info = {VERSIONS[mode]}"
    )
    live.env["PYTHONPATH"] += f"{os.pathsep}{folder}"


def files_holding(text, *folders):
    files = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if text.encode() in path.read_bytes()]
