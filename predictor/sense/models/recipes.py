"""The ways of training a model. `blending` makes one rating of their heads' ratings."""

from dataclasses import dataclass, replace

from predictor.sense.embeddings.names import BERT, MPNET, MULTILINGUAL


@dataclass(frozen=True)
class Network:
    units: tuple[int, ...]
    """Widths of the hidden layer to choose from on the dev split."""
    activation: str
    """`relu` with a clipped linear output, or `gelu` with a sigmoid."""
    rate: float
    epochs: int
    batch: int
    second_units: int = 0
    """The width of a second hidden layer, if there is one."""
    dropout: float = 0
    input_dropout: float = 0
    decay: float = 0
    one_cycle: bool = False
    standardise: bool = False
    mixed_precision: bool = False
    """Multiply in bfloat16 while fitting, where the processor is faster at it."""


_MEANING = Network(
    units=(512,),
    activation="gelu",
    rate=2e-3,
    epochs=20,
    batch=256,
    dropout=0.25,
    input_dropout=0.15,
    decay=0.05,
    one_cycle=True,
    standardise=True,
    mixed_precision=True,
)
_DEEP = replace(_MEANING, batch=512, second_units=256, dropout=0.2, input_dropout=0.3, decay=0.1)
ADAPTING = replace(_DEEP, rate=2e-4)
"""For a network that begins as one of the shipped multilingual model's."""


@dataclass(frozen=True)
class Recipe:
    summary: str
    encoder: str
    network: Network
    views: tuple[tuple[str, ...], ...]
    """One network is fitted to each view, which is a set of poolings: see `Encoder`."""
    form_head: bool = False
    crosses_languages: bool = False
    """What it learns from English norms holds for the encoder's other languages."""

    @property
    def poolings(self) -> list[str]:
        return list(dict.fromkeys(pooling for view in self.views for pooling in view))


RECIPES = {
    "nonces": Recipe(
        "Spelling and meaning together. Best for made-up words.",
        MPNET,
        _MEANING,
        views=(("mean",),),
        form_head=True,
    ),
    # Networks that see different layers err differently, so their mean beats one that sees all.
    "words": Recipe(
        "Six networks on different layers of the encoder. Best for real words.",
        MPNET,
        _DEEP,
        views=tuple(
            ("mean", f"mean:{early}", f"mean:{late}")
            for early, late in ((0, 6), (2, 8), (4, 10), (0, 8), (2, 6), (4, 8))
        ),
    ),
    "paper": Recipe(
        "The paper's network on BERT's CLS vector.",
        BERT,
        Network((64, 128), "relu", rate=1e-3, epochs=10, batch=128),
        views=(("cls",),),
    ),
    # Only the last layer's mean was taught to match across languages. Spelling never does.
    "multilingual": Recipe(
        "Meaning alone, which carries over from English to other languages.",
        MULTILINGUAL,
        _DEEP,
        views=(("mean",), ("mean",)),
        crosses_languages=True,
    ),
}
