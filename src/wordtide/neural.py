"""What the papers' networks share: a device, weights as arrays, and checkpoints. Needs torch."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import nn

from wordtide.arrays import Array
from wordtide.errors import InputError
from wordtide.models import StoredModel, load_model, save_model

_CHECKPOINT_VERSION = 1
_LAST = "last.weights."


def default_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def device_of(network: nn.Module) -> torch.device:
    return next(network.parameters()).device


def weight_arrays(network: nn.Module, prefix: str) -> dict[str, Array]:
    """A copy in main memory, which opens on any machine."""
    return {prefix + name: each.to("cpu", copy=True).numpy() for name, each in network.state_dict().items()}


def load_weights(network: nn.Module, arrays: Mapping[str, Array], prefix: str) -> None:
    network.load_state_dict({name: torch.tensor(arrays[prefix + name]) for name in network.state_dict()})


def fingerprint(settings: object, *arrays: Array) -> str:
    """Tells one run's data and settings from another's."""
    digest = hashlib.sha256(repr(settings).encode())
    for array in arrays:
        digest.update(array.tobytes())
    return digest.hexdigest()


@dataclass
class Checkpoint:
    """A network in training and its optimiser's state, with whatever else the run needs in order to go on."""

    folder: Path
    kind: str
    fingerprint: str
    network: nn.Module
    optimiser: torch.optim.Optimizer

    def save(self, meta: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
        stored = {**arrays, **weight_arrays(self.network, _LAST)}
        for index, state in self.optimiser.state_dict()["state"].items():  # plain SGD has none
            stored |= {f"adam.{index}.{name}": tensor.cpu().numpy() for name, tensor in state.items()}
        save_model(self.folder, self.kind, _CHECKPOINT_VERSION, {**meta, "run": self.fingerprint}, stored)

    def restore(self) -> StoredModel:
        """Put the network and the optimiser back as they were saved."""
        stored = load_model(self.folder, self.kind, _CHECKPOINT_VERSION)
        if stored.meta["run"] != self.fingerprint:
            raise InputError(
                f"{self.folder} is the checkpoint of other data or settings. Delete it to start anew."
            )
        load_weights(self.network, stored.arrays, _LAST)
        state: dict[int, dict[str, torch.Tensor]] = {}
        for key in stored.arrays:
            if key.startswith("adam."):
                _, index, name = key.split(".")
                state.setdefault(int(index), {})[name] = torch.tensor(stored.arrays[key])
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": state})
        return stored
