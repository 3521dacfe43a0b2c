"""Work shared among the processes that torchrun or accelerate has started. Alone, a process is a group of one."""

import atexit
import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from framelex.errors import FramelexError

if TYPE_CHECKING:
    import torch


def count() -> int:
    return int(os.environ.get("WORLD_SIZE", 1))


def rank() -> int:
    return int(os.environ.get("RANK", 0)) if count() > 1 else 0


def join() -> None:
    """Meet the other processes, and take this one's GPU."""
    if count() == 1:
        return
    from datetime import timedelta

    import torch

    if not torch.distributed.is_initialized():
        if torch.cuda.is_available():
            if (own := int(os.environ["LOCAL_RANK"])) >= (gpus := torch.cuda.device_count()):
                raise FramelexError(f"Each process needs a GPU, and this machine has {gpus}. Start no more than that.")
            torch.cuda.set_device(own)
        # The others wait while the first process encodes a corpus.
        torch.distributed.init_process_group(timeout=timedelta(hours=2))
        atexit.register(torch.distributed.destroy_process_group)


def gathered[T](value: T) -> list[T]:
    """Every process's value, in the order of their ranks."""
    if count() == 1:
        return [value]
    import torch

    join()
    values: list[Any] = [None] * count()
    torch.distributed.all_gather_object(values, value)
    return values


def from_first[T](work: Callable[[], T]) -> T:
    """Let the first process do the work, and give its result to all."""
    values: list[Any] = gathered(work() if rank() == 0 else None)
    result: T = values[0]
    return result


def copy_first(tensors: Sequence[torch.Tensor]) -> None:
    """Give these tensors the values that they have in the first process."""
    import torch

    for tensor in tensors:
        # NCCL sends only what is contiguous.
        value = tensor.data.contiguous()
        torch.distributed.broadcast(value, 0)
        tensor.data.copy_(value)


def add_gradients(parameters: Sequence[torch.Tensor]) -> None:
    """Give each process the sum of the gradients of all.

    DistributedDataParallel adds them while they are computed, and so cannot go on once one process runs out of memory.
    """
    import torch

    sums = []
    for parameter in parameters:
        # A process with no item of the batch has no gradients.
        parameter.grad = torch.zeros_like(parameter) if parameter.grad is None else parameter.grad
        sums.append(torch.distributed.all_reduce(parameter.grad, async_op=True))
    for pending in sums:
        pending.wait()
