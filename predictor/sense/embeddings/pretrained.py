"""Load a Hugging Face encoder and its tokenizer, or say what is wrong with them."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import torch
import transformers

from predictor.sense.errors import SenseError, cause_of

_SMALLEST_VOCABULARY = 20


def load_network(name: str, revision: str) -> Any:
    whole, loading = _pretrained(_network, name, revision)
    network = whole.get_encoder() if whole.config.is_encoder_decoder else whole
    if network.main_input_name != "input_ids":
        raise SenseError(f"The encoder {name} does not read text.")
    # transformers fills missing weights at random. No vector comes from a pooler or a decoder.
    used = {id(each) for path, each in network.named_parameters() if "pooler" not in path}
    weights = whole.state_dict(keep_vars=True)
    if missing := sorted(key for key in loading["missing_keys"] if id(weights.get(key)) in used):
        raise SenseError(
            f"The encoder {name} lacks {len(missing):,} of its {len(used):,} sets of weights, such "
            f"as {missing[0]}, so its ratings would be random. Get a whole copy, or use another."
        )
    return network.eval().requires_grad_(False)


@lru_cache(maxsize=2)
def load_tokenizer(name: str, revision: str) -> Any:
    return _pretrained(_tokenizer, name, revision)


def _tokenizer(name: str, **options: Any) -> Any:
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
    # Without its vocabulary file, a tokenizer loads all the same and knows no word.
    if len(tokenizer) < len(tokenizer.all_special_ids) + _SMALLEST_VOCABULARY:
        raise ValueError("it has no vocabulary")
    return tokenizer


def _network(name: str, **options: Any) -> Any:
    return transformers.AutoModel.from_pretrained(
        name, dtype=torch.float32, output_loading_info=True, **options
    )


def _pretrained(load: Callable[..., Any], name: str, revision: str) -> Any:
    """A pinned revision never changes, so Hugging Face is asked only when no copy is here."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    options = {"revision": revision, "trust_remote_code": False}
    try:
        with suppress(Exception):
            return load(name, local_files_only=True, **options)
        return load(name, **options)
    except Exception as error:  # the loaders raise a different error for each kind of fault
        raise SenseError(
            f"Could not load the encoder {name} ({cause_of(error)}). "
            "An encoder's first use needs an internet connection, to download it from Hugging Face."
        ) from error
