import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only if the writing succeeds."""
    if str(path).startswith(("/dev/std", "/dev/fd/")) or (path.exists() and not path.is_file()):
        yield path  # a device or a pipe must be written to, not replaced
        return
    path = path.resolve()  # replace what a link points to, never the link
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(4)}.{path.name}")
    try:
        yield draft
        with draft.open("rb") as file:
            os.fsync(file.fileno())  # or a power cut could leave neither the old file nor the new
        draft.replace(path)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = str(path)  # the name that the user knows
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes | str) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
