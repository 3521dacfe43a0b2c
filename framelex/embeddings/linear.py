"""A linear layer in the form in which this CPU multiplies fastest, for inference."""

from collections.abc import Callable

import torch

Linear = Callable[[torch.Tensor], torch.Tensor]

_USUAL_ROWS = 1024
# AVX2 adds two products of a byte and a weight in 16 bits, which larger weights would overflow.
_LARGEST_WEIGHT = 63


def prepared(layer: torch.nn.Linear, *, rounded: bool) -> Linear:
    """`rounded` allows integers, where the CPU has no bf16."""
    if not torch.backends.mkldnn.is_available():
        return layer
    if layer.weight.dtype == torch.bfloat16:
        # oneDNN would otherwise rearrange the weights for each batch.
        weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), _USUAL_ROWS)
        return lambda states: torch.ops.mkldnn._linear_pointwise(states, weight, layer.bias, "none", [], "")
    return _InIntegers(layer) if rounded and torch.backends.cpu.get_cpu_capability().startswith("AVX") else layer


class _InIntegers:
    """Each row of the input has a scale of its own, so that a sentence's vectors do not depend on its batch."""

    def __init__(self, layer: torch.nn.Linear) -> None:
        weight = layer.weight.detach()
        self._scales = weight.abs().amax(dim=1).clamp(min=1e-12) / _LARGEST_WEIGHT
        whole = (weight / self._scales[:, None]).round_()
        self._weight = torch.ops.onednn.qlinear_prepack(whole.to(torch.int8), [_USUAL_ROWS, layer.in_features])
        self._no_offsets = torch.zeros(layer.out_features, dtype=torch.long)
        # What the least value of a row adds to each output, and the bias.
        self._rest = torch.stack([whole.sum(dim=1) * self._scales, layer.bias.detach()])

    def __call__(self, states: torch.Tensor) -> torch.Tensor:
        least = states.amin(dim=1, keepdim=True)
        step = (states.amax(dim=1, keepdim=True) - least).clamp_(min=1e-12) / 255
        levels = (states - least).div_(step).round_().to(torch.uint8)
        products: torch.Tensor = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, 0, self._weight, self._scales, self._no_offsets, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return products.mul_(step).addmm_(torch.cat([least, torch.ones_like(least)], dim=1), self._rest)
