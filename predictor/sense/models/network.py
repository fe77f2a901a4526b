"""Fit a network head with torch."""

import math
from collections.abc import Callable
from dataclasses import asdict

import numpy as np
import torch
from torch import nn

from predictor.sense.embeddings.devices import chosen_device
from predictor.sense.models.heads import HIDDEN_LAYERS, NetworkHead, Weights
from predictor.sense.models.recipes import Network

MIN_STEPS = 600
"""Small norms get more epochs than the recipe says: ten passes over 300 words teach nothing."""


def fit_network(
    plan: Network,
    train: tuple[np.ndarray, np.ndarray],
    dev: tuple[np.ndarray, np.ndarray],
    seed: int,
    report: Callable[[int, int], None],
    start: Weights | None = None,
) -> NetworkHead:
    """Fit on (vectors, ratings), and keep the width and the epoch that do best on dev.

    It begins from the weights in `start`, which may hold only the scaling of the inputs.
    """
    centre, spread = train[0].mean(0), train[0].std(0)
    # Some encoders have constant dimensions, whose rounding noise must not be magnified.
    spread[spread <= 1e-3 * np.median(spread)] = 1
    if not plan.standardise:
        centre, spread = np.zeros_like(centre), np.ones_like(spread)
    if start:
        centre, spread = start["centre"], start["spread"]
    x, y, dev_x, dev_y = (
        torch.tensor(array, dtype=torch.float32, device=chosen_device())
        for vectors, ratings in (train, dev)
        for array in ((vectors - centre) / spread, ratings)
    )
    mixed = plan.mixed_precision and _fast_at_bfloat16()
    steps = math.ceil(len(x) / plan.batch)
    epochs = max(plan.epochs, math.ceil(MIN_STEPS / steps))
    best: tuple[float, dict[str, int], dict[str, np.ndarray]] = (math.inf, {}, {})
    for tried, units in enumerate(plan.units):
        torch.manual_seed(seed)
        network = _layers(plan, x.shape[1], units, y.nanmean(0)).to(x.device)
        if start and "output" in start:
            _begin(network, start, x, y)
        optimiser = torch.optim.AdamW(
            network.parameters(), plan.rate, weight_decay=plan.decay, fused=True
        )
        schedule = plan.one_cycle and torch.optim.lr_scheduler.OneCycleLR(
            optimiser, plan.rate, total_steps=epochs * steps
        )
        for epoch in range(1, epochs + 1):
            network.train()
            for rows in torch.randperm(len(x)).split(plan.batch):
                optimiser.zero_grad()
                with torch.autocast("cpu", enabled=mixed):
                    loss = _error(network(x[rows]), y[rows])
                loss.backward()
                optimiser.step()
                if schedule:
                    schedule.step()
            with torch.no_grad():
                error = _error(network.eval()(dev_x).clamp(0, 1), dev_y).item()
            if not error >= best[0]:  # with no rated dev word, the last epoch
                best = (error, {"units": units, "best_epoch": epoch}, _weights(network))
            report(tried * epochs + epoch, len(plan.units) * epochs)
    spec = {"kind": "network", **asdict(plan), "epochs": epochs, **best[1]}
    return NetworkHead(spec, {"centre": centre, "spread": spread, **best[2]})


def _fast_at_bfloat16() -> bool:
    try:
        return torch.cpu._is_avx512_bf16_supported()
    except (AttributeError, RuntimeError):  # private to torch
        return False


@torch.no_grad()
def _begin(network: nn.Sequential, start: Weights, x: torch.Tensor, y: torch.Tensor) -> None:
    for name, tensor in _tensors(network).items():
        tensor.copy_(torch.tensor(start[name]))
    # Each lab uses its scale in its own way.
    moved = y.nanmean(0).logit(1e-3) - network.eval()(x).mean(0).logit(1e-3)
    _tensors(network)["output_bias"] += moved


def _error(predicted: torch.Tensor, ratings: torch.Tensor) -> torch.Tensor:
    rated = ~ratings.isnan()
    return nn.functional.mse_loss(predicted[rated], ratings[rated])


def _layers(plan: Network, width: int, units: int, mean: torch.Tensor) -> nn.Sequential:
    relu = plan.activation == "relu"
    output = nn.Linear(plan.second_units or units, len(mean))
    output.bias.data = mean.clone() if relu else mean.logit(1e-3)
    activation = nn.ReLU() if relu else nn.GELU("tanh")
    layers = [nn.Dropout(plan.input_dropout), nn.Linear(width, units), activation]
    layers.append(nn.Dropout(plan.dropout))
    if plan.second_units:
        layers += [nn.Linear(units, plan.second_units), activation, nn.Dropout(plan.dropout / 2)]
    return nn.Sequential(*layers, output, nn.Identity() if relu else nn.Sigmoid())


def _tensors(network: nn.Sequential) -> dict[str, torch.Tensor]:
    *hidden, output = (layer for layer in network if isinstance(layer, nn.Linear))
    weights: dict[str, torch.Tensor] = {}
    for name, layer in [*zip(HIDDEN_LAYERS, hidden, strict=False), ("output", output)]:
        weights |= {name: layer.weight, f"{name}_bias": layer.bias}
    return weights


def _weights(network: nn.Sequential) -> Weights:
    """In half precision, which halves the file and moves no rating by a visible amount."""
    return {name: each.detach().half().cpu().numpy() for name, each in _tensors(network).items()}
