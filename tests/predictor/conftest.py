import string

import numpy as np
import pytest

from predictor.sense.nonces.candidates import Sources
from tests.predictor.toy import WORDS, toy_words, write_list


@pytest.fixture(autouse=True)
def always_own_home(own_home):
    """Many of these tests store a model or a pool under the same name."""


@pytest.fixture
def toy_vectors():
    return dict(zip(WORDS, np.random.default_rng(0).normal(size=(len(WORDS), 6)), strict=True))


@pytest.fixture
def glove(tmp_path, toy_vectors):
    path = tmp_path / "glove.txt"
    path.write_text("".join(f"{w} {' '.join(map(str, v))}\n" for w, v in toy_vectors.items()))
    return path


@pytest.fixture
def toy_norms(tmp_path, toy_vectors):
    """Two dimensions rated 1 to 7, which follow from the vectors. One word has no vector."""
    rows = [(word, *(4 + 3 * np.tanh(vector[:2]))) for word, vector in toy_vectors.items()]
    lines = [f"{word},{a:.3f},{b:.3f}" for word, a, b in [*rows, ("zorp", 4, 4)]]
    path = tmp_path / "norms.csv"
    path.write_text("\n".join(["Word,Valence,Arousal", *lines]))
    return path


@pytest.fixture
def toy_model(toy_norms, glove):
    from predictor.sense.models.training import train

    return train("paper", toy_norms, "toy", vectors=glove)


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """A real BERT with random weights and a token for each letter, which needs no download."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("tiny-bert")
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *string.ascii_lowercase]
    tokens += [f"##{letter}" for letter in string.ascii_lowercase]
    vocabulary = {token: n for n, token in enumerate(tokens)}
    BertTokenizer(vocab=vocabulary, do_lower_case=True).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def lists(tmp_path):
    """Small lists in place of the installed ones."""
    lexicon = write_list(tmp_path / "lexicon.txt", toy_words(60, seed=2))
    real_words = write_list(tmp_path / "real.txt", ["queen", "table", "jumping"])
    return Sources(lexicon=lexicon, real_words=[real_words])
