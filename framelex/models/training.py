"""The one training loop: AdamW with a warm-up and a linear decay, on any number of processes, resumable."""

import pickle
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch

from framelex import folders, progress
from framelex.embeddings import memory
from framelex.embeddings.encoder import best_device
from framelex.models import processes

WARM_UP = 0.06
SECONDS_BETWEEN_SAVES = 120.0


class Task(torch.nn.Module):
    """What is learnt. Calling it with some items of a batch gives the sum of their losses."""

    def groups(self) -> list[dict[str, Any]]:
        """The parameters that learn, with their rates, as an optimiser takes them."""
        raise NotImplementedError

    def weight(self, batch: Sequence[Any]) -> float:
        """What a batch's loss is divided by."""
        return len(batch)


@memory.explained()
def fit(task: Task, batches: Sequence[Sequence[Any]], state: Path | None = None, *, alone: bool = False) -> None:
    """Take a step for each batch. The file `state` is written now and then, and a later call goes on from it.

    The processes share out each batch and nothing here is random, so that their number does not change the result.
    Nor does a lack of memory, for which a batch is computed in parts. With `alone`, this process trains by itself.
    """
    device, precision = best_device()
    rank, count = (0, 1) if alone else (processes.rank(), processes.count())
    # Dropout would draw other numbers in each process. A task puts its noise into the batches instead.
    task.to(device).eval()
    groups = task.groups()
    rates = [group["lr"] for group in groups]
    learning = [parameter for group in groups for parameter in group["params"]]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, fused=True)

    start = 0
    if saved := (_saved(state) if alone else processes.from_first(partial(_saved, state))):
        start = saved["step"]
        progress.note(f"Going on from step {start:,} of {len(batches):,}")
        optimiser.load_state_dict(saved["optimiser"])
        for parameter, value in zip(learning, saved.pop("parameters"), strict=True):
            parameter.data.copy_(value)
    if count > 1:
        processes.copy_first([*learning, *task.buffers()])

    def differentiate(weight: float, parts: list[Sequence[Any]]) -> None:
        optimiser.zero_grad()
        for part in parts:
            with torch.autocast(device.type, precision, enabled=precision != torch.float32):
                loss = task(part) / weight
            loss.backward()

    splitter, saved_at = memory.Splitter(), time.monotonic()
    with progress.bar("Training", len(batches) - start, " steps") as bar:
        for step in range(start, len(batches)):
            batch = batches[step]
            share = min((step + 1) / (WARM_UP * len(batches) + 1), (1 - step / len(batches)) / (1 - WARM_UP), 1)
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * share
            splitter.run(partial(differentiate, task.weight(batch)), batch[rank::count])
            if count > 1:
                processes.add_gradients(learning)
            torch.nn.utils.clip_grad_norm_(learning, 1.0)
            optimiser.step()
            bar.update()
            if state and not rank and (time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES or step + 1 == len(batches)):
                values = [parameter.data for parameter in learning]
                with folders.replacing(state) as draft:
                    torch.save({"step": step + 1, "parameters": values, "optimiser": optimiser.state_dict()}, draft)
                saved_at = time.monotonic()
    optimiser.zero_grad()


def _saved(state: Path | None) -> dict[str, Any] | None:
    if not state or not state.exists():
        return None
    try:
        saved: dict[str, Any] = torch.load(state, map_location="cpu", weights_only=True)
    except RuntimeError, OSError, EOFError, pickle.UnpicklingError:
        progress.note(f"The saved state {state} cannot be read, so training starts anew")
        return None
    return saved
