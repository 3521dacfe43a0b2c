"""Name an encoder exactly, without loading it."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from framelex.errors import ModelError

DEFAULT_MODEL = "sentence-transformers/LaBSE"
SMALL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# A middle layer knows most about a word's sense. docs/results.md has the comparison.
DEFAULT_DEPTH = 0.75


class Checkpoint(NamedTuple):
    model: str
    """A model's name on Hugging Face, or a folder."""
    revision: str
    """Its commit there, or a digest of the folder."""
    layer: int

    def __str__(self) -> str:
        return f"{self.model} (revision {self.revision[:8]}, layer {self.layer})"


def resolve(model: str | None, layer: int | None, in_use: Checkpoint | None, depth: float | None = None) -> Checkpoint:
    """The checkpoint that a user means. The model in use keeps its revision and layer, and needs no network."""
    model = model or (in_use.model if in_use else DEFAULT_MODEL)
    folder = Path(model).expanduser()
    if folder.is_dir():
        model = str(folder.resolve())
    same = in_use if in_use and in_use.model == model else None
    if same and layer in (None, same.layer) and not folder.is_dir():
        return same
    config = folder / "config.json" if folder.is_dir() else _download_config(model, same.revision if same else None)
    try:
        settings = json.loads(config.read_bytes())
        layers = next(settings[name] for name in ("num_hidden_layers", "n_layers", "num_layers") if name in settings)
    except (OSError, ValueError, StopIteration) as error:
        raise ModelError(f"{model} is not a transformers encoder: no config.json gives its layers.") from error
    if layer is None:
        layer = same.layer if same else max(1, round(layers * (depth or DEFAULT_DEPTH)))
    if not 1 <= layer <= layers:
        raise ModelError(f"{model} has layers 1 to {layers}, and no layer {layer}.")
    return Checkpoint(model, _digest(folder) if folder.is_dir() else config.parent.name, layer)


def _download_config(model: str, revision: str | None) -> Path:
    from huggingface_hub import hf_hub_download

    from framelex.embeddings import hub

    with hub.explained(model):
        return Path(hf_hub_download(model, "config.json", revision=revision))


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.iterdir()):
        if path.suffix in (".json", ".safetensors", ".bin", ".model", ".txt"):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
