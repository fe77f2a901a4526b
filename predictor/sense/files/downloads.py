"""Other people's data, fetched from its publisher and checked against a known hash."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from predictor.sense.errors import SenseError
from predictor.sense.files.home import folder


@dataclass(frozen=True)
class Download:
    title: str
    filename: str
    url: str
    sha256: str
    option: str
    """The option that takes the user's own copy."""

    def fetch(self) -> Path:
        import pooch

        pooch.get_logger().setLevel("WARNING")
        try:
            return Path(pooch.retrieve(self.url, self.sha256, self.filename, folder("downloads")))
        except (OSError, ValueError) as error:
            cause = "no answer from its host" if isinstance(error, OSError) else "wrong checksum"
            raise SenseError(
                f"Could not download {self.title} ({cause}). Save the file from {self.url}, "
                "then give that copy.",
                self.option,
            ) from error


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
