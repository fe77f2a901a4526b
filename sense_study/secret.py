import secrets
from pathlib import Path

from filelock import FileLock

from predictor.sense.files.writing import replacing


def secret_key(home: Path) -> str:
    """The installation's secret key, made on first start."""
    path = home / "secret_key"
    if not path.exists():
        with FileLock(home / "secret_key.lock"):
            if not path.exists():
                with replacing(path) as draft:
                    draft.touch(mode=0o600)
                    draft.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
