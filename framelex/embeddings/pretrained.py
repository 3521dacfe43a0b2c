"""Load and save a transformers model with its tokenizer. One that has been downloaded needs no network."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import SafetensorError

from framelex import progress
from framelex.embeddings import hub, memory
from framelex.errors import ModelError


def load(
    kind: Any, name: str, revision: str, device: torch.device, dtype: torch.dtype, layers: int | None = None
) -> tuple[Any, Any]:
    """The tokenizer, and the model as the Auto class `kind` makes it, with only its first `layers`."""
    read = partial(_read, kind, name, dtype, layers)
    loaded = None
    with hub.explained(name):
        # Otherwise transformers asks the network even for a revision that it has, and fails with the network.
        if not Path(name).is_absolute():
            with suppress(Exception), _quiet():
                loaded = read(revision=revision, local_files_only=True)
            if not loaded:
                progress.note(f"Downloading {name}")
                with _quiet(bars=sys.stderr.isatty()):
                    loaded = read(revision=revision)
        elif Path(name).is_dir():
            with _quiet():
                loaded = read()
        else:
            raise FileNotFoundError(name)
    tokenizer, model = loaded
    with memory.explained():
        (model.get_encoder() if model.config.is_encoder_decoder else model).to(device)
    return tokenizer, model.eval()


def save(tokenizer: Any, model: Any, folder: Path) -> None:
    try:
        with _quiet():
            model.save_pretrained(folder)
            tokenizer.save_pretrained(folder)
    except SafetensorError as error:
        raise ModelError(f"the model cannot be written: {error}", file=str(folder)) from error


def _read(kind: Any, name: str, dtype: torch.dtype, layers: int | None, **source: Any) -> tuple[Any, Any]:
    """Where files or weights are missing, transformers makes up a tokenizer without words and weights at random."""
    config = transformers.AutoConfig.from_pretrained(name, **source)
    if layers:
        config.num_hidden_layers = layers
        if getattr(config, "layer_types", None):
            config.layer_types = config.layer_types[:layers]
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, config=config, **source)
    if len(tokenizer) <= len(tokenizer.added_tokens_decoder) + 1:
        raise ValueError("the files of its tokenizer are missing")
    model, found = kind.from_pretrained(name, config=config, dtype=dtype, output_loading_info=True, **source)
    for key, weight in model.named_parameters():
        if key in found["missing_keys"] and weight.dim() > 1 and not key.startswith(("pooler.", "decoder.")):
            raise ValueError(f"its weights lack {key}")
    return tokenizer, model


@contextmanager
def _quiet(bars: bool = False) -> Iterator[None]:
    """transformers would list the layers that are not loaded, and draw its bars into a log file too."""
    logging = transformers.logging
    verbosity, hidden = logging.get_verbosity(), logging.is_progress_bar_enabled() and not bars
    logging.set_verbosity_error()
    if hidden:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if hidden:
            logging.enable_progress_bar()
