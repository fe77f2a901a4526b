import shutil
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import numpy as np
import pytest

from harness.live import ROOT
from predictor.sense.embeddings import encoders as encoders_module
from predictor.sense.embeddings import vector_store
from predictor.sense.embeddings.encoders import Encoder
from predictor.sense.embeddings.names import MINILM
from predictor.sense.embeddings.vector_store import VectorStore
from predictor.sense.errors import SenseError

WORDS = ["crilollering", "a", "ice cream", "cat", "dog", "café", "cat"]


def assert_matches_transformers(encoder):
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(encoder.name, revision=encoder.revision)
    network = AutoModel.from_pretrained(encoder.name, revision=encoder.revision)
    for word, vector in zip(WORDS, encoder.embed(WORDS), strict=True):
        with torch.no_grad():
            output = network(**tokenizer(word, return_tensors="pt"), output_hidden_states=True)
        last, first = output.last_hidden_state[0], output.hidden_states[1][0]
        expected = torch.stack([last[0], last.mean(0), first.mean(0)])
        np.testing.assert_allclose(vector, expected, atol=1e-4)


def test_a_folder_gives_the_vectors_of_plain_transformers(tiny_bert):
    assert_matches_transformers(Encoder.pin(tiny_bert, ["cls", "mean", "mean:1"]))


def test_a_published_encoder_gives_the_vectors_of_plain_transformers(encoders):
    assert_matches_transformers(Encoder.pin(MINILM, ["cls", "mean", "mean:1"]))


def remade(tiny_bert, tmp_path, network=None, without=None):
    """An encoder in a new folder, with another network or with some weights taken out."""
    from safetensors.numpy import load_file, save_file

    folder = shutil.copytree(tiny_bert, tmp_path / "encoder")
    if network:
        network.save_pretrained(folder)
    if without:
        weights = load_file(file := folder / "model.safetensors")
        assert any(without in key for key in weights)
        save_file({k: v for k, v in weights.items() if without not in k}, file, {"format": "pt"})
    return Encoder.pin(str(folder), ["cls", "mean", "mean:1"])


def test_an_encoder_that_reads_its_own_weights_works(tiny_bert, tmp_path):
    from transformers import MambaConfig, MambaModel

    mamba = MambaModel(MambaConfig(vocab_size=57, hidden_size=16, num_hidden_layers=2))
    assert_matches_transformers(remade(tiny_bert, tmp_path, mamba))


@pytest.mark.parametrize("operation", ["_reorder_linear_weight", "_linear_pointwise"])
def test_it_works_without_torchs_private_operations(tiny_bert, tmp_path, monkeypatch, operation):
    import torch

    left = {"_reorder_linear_weight", "_linear_pointwise"} - {operation}
    ops = SimpleNamespace(**{name: getattr(torch.ops.mkldnn, name) for name in left})
    monkeypatch.setattr(torch.ops, "mkldnn", ops)
    assert_matches_transformers(remade(tiny_bert, tmp_path))


def test_an_ordinary_encoder_keeps_the_fast_way(tiny_bert):
    from predictor.sense.embeddings.transformer import Transformer

    transformer = Transformer(tiny_bert, "main")
    assert len(list(transformer.encode(["cat"], ["mean"]))) == 1
    assert not transformer.plain


@pytest.fixture
def no_gpu():
    import torch

    if torch.cuda.is_available() or torch.backends.mps.is_available():
        pytest.skip("a working GPU cannot stand in for one that fails")


def test_a_gpu_without_kernels_is_passed_over(no_gpu, monkeypatch):
    from predictor.sense.embeddings.devices import chosen_device

    monkeypatch.setattr("torch.cuda.is_available", lambda: True)
    assert chosen_device().type == "cpu"


def test_a_gpu_that_fails_later_is_left_unless_asked_for(no_gpu, tiny_bert, tmp_path, monkeypatch):
    monkeypatch.setattr("predictor.sense.embeddings.devices._fault", lambda device: "")
    encoder = remade(tiny_bert, tmp_path)
    monkeypatch.setenv("SENSE_DEVICE", "cuda")
    with pytest.raises(SenseError, match="does not run on cuda"):
        encoder.embed(["cat"])
    monkeypatch.setenv("SENSE_DEVICE", "auto")
    assert_matches_transformers(encoder)


@pytest.mark.parametrize(
    ("device", "message"),
    [("gpu", "'gpu'. Set it to auto, cpu, cuda"), ("cuda:99", "'cuda:99', which does not work")],
)
def test_the_setting_chooses_the_device(tiny_bert, tmp_path, monkeypatch, device, message):
    encoder = remade(tiny_bert, tmp_path)
    monkeypatch.setenv("SENSE_DEVICE", device)
    with pytest.raises(SenseError, match=f"SENSE_DEVICE is {message}"):
        encoder.embed(["cat"])
    monkeypatch.setenv("SENSE_DEVICE", " CPU ")
    assert np.isfinite(encoder.embed(["cat"])).all()


@pytest.mark.parametrize("without", ["layer.1.", "word_embeddings", "0.output.LayerNorm.bias"])
def test_an_encoder_that_lacks_weights_is_refused(tiny_bert, tmp_path, without):
    with pytest.raises(
        SenseError, match=f"lacks .* of its 37 sets of weights, such as .*{without}"
    ):
        remade(tiny_bert, tmp_path, without=without).embed(["cat"])


def test_an_encoder_needs_no_pooler(tiny_bert, tmp_path):
    assert_matches_transformers(remade(tiny_bert, tmp_path, without="pooler"))


def test_an_encoder_needs_no_decoder(tiny_bert, tmp_path):
    from transformers import T5Config, T5Model

    t5 = T5Model(T5Config(vocab_size=57, d_model=16, d_kv=8, d_ff=16, num_layers=1, num_heads=2))
    assert np.isfinite(remade(tiny_bert, tmp_path / "a", t5, "decoder.").embed(["cat"])).all()
    with pytest.raises(SenseError, match="lacks"):
        remade(tiny_bert, tmp_path / "b", t5, "encoder.block").embed(["cat"])


def test_interrupted_encoding_resumes(tiny_bert, monkeypatch):
    monkeypatch.setattr(encoders_module, "_WORDS_PER_SAVE", 2)
    encoder = Encoder.pin(tiny_bert, ["mean"])
    words = ["a", "b", "aa", "bb", "aaa", "bbb"]

    def cancel(stage, done, total):
        if done == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        encoder.embed(words, cancel)
    reports = []
    resumed = encoder.embed(words, lambda *report: reports.append(report))
    assert reports[-1][1:] == (2, 2)
    cached = encoder.embed(words, lambda *report: pytest.fail("nothing is left to encode"))
    np.testing.assert_array_equal(cached, resumed)


def test_a_word_with_no_known_token_is_missing(tiny_bert):
    vectors = Encoder.pin(tiny_bert, ["mean"]).embed(["🐈", "cat 🐈"])
    assert np.isnan(vectors).all(axis=(1, 2)).tolist() == [True, False]


def test_a_changed_folder_is_refused(tiny_bert, tmp_path):
    copy = shutil.copytree(tiny_bert, tmp_path / "encoder")
    encoder = Encoder.pin(str(copy), ["mean"])
    (copy / "model.safetensors").write_bytes(b"other weights")
    with pytest.raises(SenseError, match="has changed or moved"):
        encoder.embed(["cat"])
    with pytest.raises(SenseError, match="Could not load the encoder"):
        Encoder.pin(str(copy), ["mean"]).embed(["cat"])


def test_an_encoder_without_its_vocabulary_is_refused(tiny_bert, tmp_path):
    copy = shutil.copytree(tiny_bert, tmp_path / "encoder", ignore=shutil.ignore_patterns("tok*"))
    with pytest.raises(SenseError, match="it has no vocabulary"):
        Encoder.pin(str(copy), ["mean"]).embed(["cat"])


def test_a_name_that_cannot_exist_gets_a_message():
    with pytest.raises(SenseError, match="Could not find the encoder 'no/such/encoder'"):
        Encoder.pin("no/such/encoder", ["mean"])


def test_only_recent_words_stay_unless_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(vector_store, "RECENT_WORDS", 2)
    store = VectorStore(tmp_path / "store")
    store.put([("norm", np.ones(3))], keep=True)
    for word in "abcd":
        store.put([(word, np.zeros(3))], keep=False)
    assert set(store.get(["norm", *"abcd"])) == {"norm", "c", "d"}


WRITER = """
import itertools, pathlib, sys, numpy as np
from predictor.sense.embeddings.vector_store import VectorStore
store = VectorStore(pathlib.Path(sys.argv[1]))
for batch in itertools.count():
    store.put(((f"{sys.argv[2]} {batch} {n}", np.full(768, n)) for n in range(50)), keep=True)
    print(batch, flush=True)
    if batch == 4:
        def half_written():
            yield from ((f"{sys.argv[2]} 5 {n}", np.full(76800, n)) for n in range(50))
            print("writing", flush=True)
            input()
        input()
        store.put(half_written(), keep=True)
"""


def test_the_cache_survives_two_writers_and_a_kill_in_mid_write(tmp_path):
    path = tmp_path / "store"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
    with ExitStack() as stack:
        writers = [subprocess.Popen([sys.executable, "-c", WRITER, path, n], **pipes) for n in "ab"]
        for writer in writers:
            stack.enter_context(writer)
            stack.callback(writer.kill)
        for writer in writers:
            assert [writer.stdout.readline().strip() for _ in range(5)] == list("01234")
        print(file=writers[0].stdin, flush=True)
        assert writers[0].stdout.readline() == "writing\n"
    words = [f"{name} {batch} {n}" for name in "ab" for batch in range(6) for n in range(50)]
    found = VectorStore(path).get(words)
    assert set(found) == {word for word in words if word.split()[1] != "5"}
    assert all((vector == int(word.split()[2])).all() for word, vector in found.items())
