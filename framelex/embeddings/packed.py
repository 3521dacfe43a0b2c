"""The layers of a BERT or a RoBERTa, run on sentences that lie end to end, so that a CPU computes no padding."""

from itertools import groupby
from typing import Any

import torch
from torch.nn import functional

from framelex.embeddings.linear import prepared

_MODEL_TYPES = ("bert", "camembert", "roberta", "xlm-roberta")


def suits(model: Any) -> bool:
    """A GPU is better off with padding than with a call of attention for each length."""
    return model.device.type == "cpu" and model.config.model_type in _MODEL_TYPES and not model.config.is_decoder


class Packed:
    """It has no gradients, and does not follow later changes to the model's weights."""

    def __init__(self, model: Any, *, rounded: bool = False) -> None:
        self._embeddings = model.embeddings
        self._layers = [_Layer(layer, model.config.num_attention_heads, rounded) for layer in model.encoder.layer]

    def states(self, sentences: list[list[int]], wanted: list[int]) -> torch.Tensor:
        """The last layer's states at some positions, which count through all the sentences."""
        groups = [torch.tensor(list(alike)) for _, alike in groupby(sentences, len)]
        shapes = [group.shape for group in groups]
        states = torch.cat([self._embeddings(input_ids=group).flatten(0, 1) for group in groups])
        *lower, last = self._layers
        for layer in lower:
            states = layer.feed(states, layer.attend(states, shapes))
        distinct, places = torch.tensor(wanted).unique(return_inverse=True)
        return last.feed(states[distinct], last.attend(states, shapes)[distinct])[places]


class _Layer:
    def __init__(self, layer: Any, heads: int, rounded: bool) -> None:
        attention, self._layer, self._heads = layer.attention.self, layer, heads
        self._projections = [
            prepared(one, rounded=rounded) for one in (attention.query, attention.key, attention.value)
        ]
        self._mix, self._widen, self._narrow = (
            prepared(part.dense, rounded=rounded) for part in (layer.attention.output, layer.intermediate, layer.output)
        )

    def attend(self, states: torch.Tensor, shapes: list[torch.Size]) -> torch.Tensor:
        """`shapes` has the number and the length of each run of equally long sentences. They need no mask."""
        sizes = [shape.numel() for shape in shapes]
        attended = []
        for shape, *parts in zip(shapes, *(project(states).split(sizes) for project in self._projections), strict=True):
            query, key, value = (part.view(*shape, self._heads, -1).transpose(1, 2) for part in parts)
            by_head = functional.scaled_dot_product_attention(query, key, value)
            attended.append(by_head.transpose(1, 2).reshape(shape.numel(), -1))
        return torch.cat(attended)

    def feed(self, states: torch.Tensor, attended: torch.Tensor) -> torch.Tensor:
        """The rest of the layer, in which no position reads another."""
        states = self._layer.attention.output.LayerNorm(self._mix(attended).add_(states))
        wide = self._layer.intermediate.intermediate_act_fn(self._widen(states))
        fed: torch.Tensor = self._layer.output.LayerNorm(self._narrow(wide).add_(states))
        return fed
