"""Go on with smaller batches when a device runs out of memory."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import torch

from framelex import progress
from framelex.errors import ModelError


class Splitter:
    """Cuts batches into twice as many parts each time that the memory runs out, and keeps to that number."""

    def __init__(self) -> None:
        self._parts = 1

    def run[T, R](self, work: Callable[[list[Sequence[T]]], R], batch: Sequence[T]) -> R:
        """`work` gets the parts of the batch in their order. After a failure it starts again on all of them."""
        while True:
            size = max(1, -(-len(batch) // self._parts))
            with explained():
                try:
                    return work([batch[start : start + size] for start in range(0, len(batch), size)])
                except RuntimeError as error:
                    if size == 1 or not _ran_out(error):
                        raise
            # The error has held the tensors of the failed attempt until here.
            torch.cuda.empty_cache()
            self._parts *= 2
            progress.note(f"The memory has run out, so each batch is now computed in {self._parts} parts")


@contextmanager
def explained() -> Iterator[None]:
    """Around work that cannot be made smaller."""
    try:
        yield
    except RuntimeError as error:
        if not _ran_out(error):
            raise
        raise ModelError(
            "There is too little free memory for this model. Close other programs, or choose a smaller --encoder. "
            'With CUDA_VISIBLE_DEVICES="", it runs on the CPU instead of an NVIDIA GPU.'
        ) from error


def _ran_out(error: RuntimeError) -> bool:
    # Only CUDA's allocator has an error of its own. These words are those of Apple's GPU, the CPU and cuBLAS.
    signs = ("out of memory", "DefaultCPUAllocator", "CUBLAS_STATUS_ALLOC_FAILED")
    return isinstance(error, torch.OutOfMemoryError) or any(sign in str(error) for sign in signs)
