"""The contextual vector of some words: the mean of their subwords in one layer of a transformer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
import transformers

from framelex import progress
from framelex.embeddings import Matrix, Occurrence, memory, packed, pretrained
from framelex.embeddings.checkpoint import DEFAULT_MODEL, Checkpoint
from framelex.embeddings.overlap import overlapped
from framelex.errors import ModelError

MAX_TOKENS = 256
# A CPU is fastest while a batch fits its caches.
BATCH_TOKENS = {"cpu": 1024, "mps": 8192, "cuda": 32768}
# Sentences are tokenised in chunks. The first is small, since the model waits for it, and they double from there.
FIRST_CHUNK, LARGEST_CHUNK = 128, 4096


class Window(NamedTuple):
    """One input of the model, and for each occurrence in it the positions of its subwords."""

    tokens: list[int]
    targets: dict[int, list[int]]


def best_device() -> tuple[torch.device, torch.dtype]:
    if torch.cuda.is_available():
        precision = torch.bfloat16 if torch.cuda.is_bf16_supported(False) else torch.float32
        return torch.device("cuda", torch.cuda.current_device()), precision
    if torch.backends.mps.is_available():
        return torch.device("mps"), torch.float32
    # Without these instructions, bf16 is emulated and slower than fp32.
    native = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    return torch.device("cpu"), torch.bfloat16 if native else torch.float32


class Encoder:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.device, self._dtype = best_device()
        self.tokenizer, self._whole = pretrained.load(
            transformers.AutoModel, checkpoint.model, checkpoint.revision, self.device, self._dtype, checkpoint.layer
        )
        if not self.tokenizer.is_fast:
            raise ModelError(f"The tokenizer of {checkpoint.model} does not tell where its subwords lie in the text.")
        config = self._whole.config
        self.model = self._whole.get_encoder() if config.is_encoder_decoder else self._whole
        self._splitter = memory.Splitter()
        # How far integers move the vectors is measured for this model alone.
        self._rounded = checkpoint.model == DEFAULT_MODEL
        # RoBERTa keeps two of its positions for padding.
        self.max_tokens = min(MAX_TOKENS, getattr(config, "max_position_embeddings", MAX_TOKENS + 2) - 2)

    def encode(self, occurrences: Sequence[Occurrence]) -> Iterator[tuple[list[int], Matrix]]:
        """Batches of vectors, each with the indices of their occurrences. A sentence is encoded once for all of its."""
        for windows in overlapped(lambda chunk: self._windows(occurrences, chunk), _chunks(_by_text(occurrences))):
            for batch in self.batches(windows):
                vectors = self._splitter.run(lambda parts: np.concatenate(list(map(self._infer, parts))), batch)
                yield [index for window in batch for index in window.targets], vectors

    def vectors(self, occurrences: Sequence[Occurrence], description: str = "Encoding") -> Matrix:
        """A vector for each occurrence, in their order."""
        matrix = np.empty((len(occurrences), self.model.config.hidden_size), np.float32)
        with progress.bar(description, len(occurrences), " examples") as bar:
            for indices, vectors in self.encode(occurrences):
                matrix[indices] = vectors
                bar.update(len(indices))
        return matrix

    def unfreeze(self, frozen: float) -> list[torch.nn.Parameter]:
        """Let the layers learn, in full precision, but for a share of them at the bottom. Returns their parameters."""
        self.model.requires_grad_(False)
        self._rounded = False
        vars(self).pop("_packed", None)
        lists = (module for module in self.model.modules() if isinstance(module, torch.nn.ModuleList))
        layers = max(lists, key=lambda layers: sum(parameter.numel() for parameter in layers.parameters()))
        if self.device.type == "cpu":
            # On a CPU, the fused attention is slow to differentiate.
            self.model.set_attn_implementation("eager")
        with memory.explained():
            return list(layers[int(len(layers) * frozen + 1e-6) :].float().requires_grad_(True).parameters())

    def freeze(self) -> None:
        # Buffers, such as the frequencies of rotary positions, keep the precision that loading gives them.
        for parameter in self.model.requires_grad_(False).parameters():
            parameter.data = parameter.data.to(self._dtype)

    def save(self, folder: Path) -> None:
        pretrained.save(self.tokenizer, self._whole, folder)

    def windows(self, occurrences: Sequence[Occurrence]) -> list[Window]:
        """A window for each sentence. In one that is too long for the model, each target gets the words around it."""
        return self._windows(occurrences, _by_text(occurrences))

    def _windows(self, occurrences: Sequence[Occurrence], by_text: dict[str, list[int]]) -> list[Window]:
        windows = []
        encodings = self.tokenizer(list(by_text), verbose=False).encodings
        for encoding, indices in zip(encodings, by_text.values(), strict=True):
            tokens, offsets = encoding.ids, np.array(encoding.offsets).reshape(-1, 2)
            words = np.flatnonzero(np.equal(encoding.special_tokens_mask, 0))
            targets = {index: _subwords(offsets, words, occurrences[index]) for index in indices}
            if len(tokens) <= self.max_tokens:
                windows.append(Window(tokens, targets))
                continue
            first, last = int(words[0]), int(words[-1]) + 1
            room = self.max_tokens - first - (len(tokens) - last)
            for index, positions in targets.items():
                start = max(first, min(positions[0] - room // 2, last - room))
                kept = [position - start + first for position in positions if position < start + room]
                windows.append(Window(tokens[:first] + tokens[start : start + room] + tokens[last:], {index: kept}))
        return windows

    def batches(self, windows: list[Window], tokens: int | None = None) -> Iterator[list[Window]]:
        """Windows of like length together, so that little of a batch is padding."""
        windows = sorted(windows, key=lambda window: -len(window.tokens))
        start = 0
        while start < len(windows):
            size = max(1, (tokens or BATCH_TOKENS[self.device.type]) // len(windows[start].tokens))
            yield windows[start : start + size]
            start += size

    def pooled(self, batch: Sequence[Window]) -> torch.Tensor:
        """The vectors of a batch's targets, on the device and with gradients."""
        width = max(len(window.tokens) for window in batch)
        padding = self.tokenizer.pad_token_id or 0
        tokens = [window.tokens + [padding] * (width - len(window.tokens)) for window in batch]
        lengths = torch.tensor([len(window.tokens) for window in batch], device=self.device)
        mask = torch.arange(width, device=self.device) < lengths[:, None]
        positions = torch.tensor(_positions(batch, range(0, len(batch) * width, width)), device=self.device)
        states = self.model(input_ids=torch.tensor(tokens, device=self.device), attention_mask=mask).last_hidden_state
        return _means(states.flatten(0, 1)[positions], batch)

    @cached_property
    def _packed(self) -> packed.Packed:
        return packed.Packed(self.model, rounded=self._rounded)

    def _infer(self, batch: Sequence[Window]) -> Matrix:
        with torch.inference_mode():
            if not packed.suits(self.model):
                return self.pooled(batch).cpu().numpy()
            sentences = [window.tokens for window in batch]
            positions = _positions(batch, accumulate(map(len, sentences[:-1]), initial=0))
            return _means(self._packed.states(sentences, positions), batch).numpy()


def _by_text(occurrences: Sequence[Occurrence]) -> dict[str, list[int]]:
    by_text: dict[str, list[int]] = {}
    for index, occurrence in enumerate(occurrences):
        by_text.setdefault(occurrence.text, []).append(index)
    return by_text


def _chunks(by_text: dict[str, list[int]]) -> Iterator[dict[str, list[int]]]:
    """Sentences of like length are in one chunk, so that they can be in one batch."""
    texts, start = sorted(by_text, key=len, reverse=True), 0
    while chunk := texts[start : start + min(start + FIRST_CHUNK, LARGEST_CHUNK)]:
        yield {text: by_text[text] for text in chunk}
        start += len(chunk)


def _positions(batch: Sequence[Window], starts: Iterable[int]) -> list[int]:
    """Where the subwords of the targets lie among a batch's states, given where each window starts."""
    places = zip(starts, batch, strict=True)
    return [start + at for start, window in places for target in window.targets.values() for at in target]


def _means(states: torch.Tensor, batch: Sequence[Window]) -> torch.Tensor:
    """From the states at a batch's `_positions` to a vector for each target."""
    sizes = torch.tensor([len(target) for window in batch for target in window.targets.values()], device=states.device)
    owners = torch.repeat_interleave(sizes, output_size=len(states))
    states = states.float()
    return states.new_zeros(len(sizes), states.shape[1]).index_add(0, owners, states) / sizes[:, None]


def _subwords(offsets: np.ndarray, words: np.ndarray, occurrence: Occurrence) -> list[int]:
    starts, ends = offsets[words].T
    inside = np.zeros(len(words), bool)
    for start, end in occurrence.spans:
        inside |= (starts < end) & (ends > start)
    if inside.any():
        return list(map(int, words[inside]))
    # The tokenizer drops spaces and control characters, so a target may have no subword of its own.
    return [int(words[np.abs(starts - occurrence.spans[0][0]).argmin()])] if len(words) else [0]
