"""Other people's data, fetched from its publisher and checked against a known hash."""

import hashlib
import time
from dataclasses import dataclass
from pathlib import Path

from predictor.sense.errors import SenseError
from predictor.sense.files.home import folder
from predictor.sense.files.writing import replacing
from predictor.sense.limits import MAX_UPLOAD_BYTES

PATIENCE = 30  # Seconds that a host may be silent.
PAUSES = (1, 4)  # Seconds before each further try, after a fault that may pass.


@dataclass(frozen=True)
class Download:
    title: str
    filename: str
    url: str
    sha256: str
    option: str
    """The option that takes the user's own copy."""

    def fetch(self) -> Path:
        path = folder("downloads") / self.filename
        pauses = list(PAUSES)
        while not (path.exists() and file_hash(path) == self.sha256):
            try:
                with replacing(path) as draft:
                    _save(self.url, draft)
                    if file_hash(draft) != self.sha256:
                        raise _Failed("wrong checksum")
            except _Failed as failure:
                if not (failure.passing and pauses):
                    raise SenseError(
                        f"Could not download {self.title} ({failure.cause}). "
                        f"Save the file from {self.url}, then give that copy.",
                        self.option,
                    ) from failure
                time.sleep(pauses.pop(0))
        return path


class _Failed(Exception):
    def __init__(self, cause: str, passing: bool = False) -> None:
        self.cause, self.passing = cause, passing


def _save(url: str, path: Path) -> None:
    import requests

    try:
        response = requests.get(url, stream=True, timeout=PATIENCE)
    except requests.TooManyRedirects as error:
        raise _Failed("its host redirects in a circle") from error
    except requests.RequestException as error:
        raise _Failed("no answer from its host") from error
    with response, path.open("wb") as file:
        if (status := response.status_code) != 200:
            busy = status == 429 or status >= 500
            raise _Failed(f"its host answered {status} {response.reason}", passing=busy)
        try:
            for chunk in response.iter_content(2**16):
                file.write(chunk)
                if file.tell() > MAX_UPLOAD_BYTES:
                    raise _Failed("far too large")
        except requests.RequestException as error:
            raise _Failed("the connection broke off", passing=True) from error


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
