"""The stored pools. Listing them needs only the standard library."""

import gzip
import zlib

from predictor.sense.files.store import Store
from predictor.sense.nonces.verdicts import sentence
from predictor.sense.provenance import PoolRecord

SHIPPED_POOL = "shipped"
PAPER_POOL = "shipped-paper"
"""An extract of the paper's whole route: its word lists, and every candidate rated by its model."""
VERDICTS = "verdicts.tsv.gz"
POOLS = Store[PoolRecord]("pool", "pool.json", {"dimensions", "model", "model_fingerprint"})


def usual_pool(preset: str, model: str | None = None) -> str:
    """The shipped pool for this rule and model. A user's own of the same name is not it."""
    papers = preset == "paper" and model in (None, "paper")
    if papers and POOLS.readable().get(PAPER_POOL, {}).get("shipped"):
        return PAPER_POOL
    return SHIPPED_POOL


def recorded(pool: str, word: str) -> str | None:
    """What was decided about a word when a pool was made, if it was rejected or kept."""
    path = POOLS.folder(pool) / VERDICTS
    if not path.exists():
        return None
    try:
        verdicts = gzip.decompress(path.read_bytes())
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise POOLS.damaged(pool) from error
    _, met, after = verdicts.partition(f"\n{word}\t".encode())
    if not met:
        return None
    verdict, evidence = after[: after.index(b"\n")].decode().split("\t")
    return sentence(word, verdict, evidence, POOLS.read(pool).get("unchecked", ()))
