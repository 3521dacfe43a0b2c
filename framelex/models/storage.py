"""A model is a folder: its settings as JSON, its arrays as safetensors, and its encoder if that was trained."""

import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import filelock
import numpy as np
import orjson
import safetensors.numpy

from framelex import folders
from framelex.embeddings.cache import content_key
from framelex.errors import ModelError, did_you_mean, nearest
from framelex.models import processes

FORMAT = 2
"""From format 2 on, a model of image schemas may have three encoders and even out its sentences."""
ENCODER = "encoder"
_SETTINGS, _ARRAYS = "model.json", "head.safetensors"


def locate(model: str | PathLike[str]) -> Path:
    """A plain name is a model in FRAMELEX_HOME, unless the working folder has one of that name. The rest are paths."""
    path = Path(model).expanduser()
    if isinstance(model, str) and re.fullmatch(r"\w[\w.+ -]*", model) and not is_model(path):
        return folders.home() / "models" / model
    return path.resolve()


def is_model(folder: Path) -> bool:
    return (folder / _SETTINGS).is_file() and (folder / _ARRAYS).is_file()


def check_free(folder: Path, overwrite: bool) -> None:
    if is_model(folder):
        if not overwrite:
            raise ModelError("there is a model already. Choose another name, or add --force.", file=str(folder))
    elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ModelError("this is not a model, so it is kept. Choose another name.", file=str(folder))


def training_state(folder: Path, inputs: object) -> Path:
    """The file that training on these inputs resumes from. It goes once the model is saved."""
    return _scratch(folder) / f"{content_key(inputs).hex()}.pt"


def lock(folder: Path) -> filelock.BaseFileLock:
    """Held by whoever makes this model."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    return filelock.FileLock(folder.with_name(f".{folder.name}.lock"))


@contextmanager
def making(folder: Path) -> Iterator[None]:
    """Keep a second training from writing the same model. Of several processes, the first holds the lock."""
    processes.join()
    with ExitStack() as held:
        try:
            if not processes.rank():
                held.enter_context(lock(folder).acquire(blocking=False))
        except filelock.Timeout as error:
            raise ModelError("another process is training this model.", file=str(folder)) from error
        yield


@contextmanager
def saving(folder: Path, kind: str, settings: dict[str, Any], arrays: dict[str, np.ndarray]) -> Iterator[Path]:
    """Give a draft of the model to add to, which takes the place of `folder` once the block has ended well."""
    scratch = _scratch(folder)
    draft, old = scratch / "new", scratch / "old"
    for leftover in (draft, old):
        shutil.rmtree(leftover, ignore_errors=True)
    draft.mkdir()
    (draft / _SETTINGS).write_bytes(orjson.dumps({"format": FORMAT, "kind": kind, **settings}, default=tuple))
    (draft / _ARRAYS).write_bytes(safetensors.numpy.save({name: np.ascontiguousarray(a) for name, a in arrays.items()}))
    yield draft
    if folder.exists():
        folder.rename(old)
    draft.rename(folder)
    shutil.rmtree(scratch)


def load(folder: Path, kind: str) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    if not is_model(folder):
        beside = [path.name for path in folder.parent.glob("*") if is_model(path)]
        advice = did_you_mean(nearest(folder.name, beside), f"`framelex {kind} train` makes one.")
        raise ModelError(f"there is no model here.{advice}", file=str(folder))
    try:
        settings = orjson.loads((folder / _SETTINGS).read_bytes())
        version, found = settings.pop("format"), settings.pop("kind")
        arrays = safetensors.numpy.load_file(folder / _ARRAYS)
    except (ValueError, KeyError, safetensors.SafetensorError) as error:
        raise ModelError(f"the model is damaged ({error}). Copy or train it again.", file=str(folder)) from error
    if version > FORMAT:
        raise ModelError("a newer framelex has made this model. Upgrade to use it.", file=str(folder))
    if found != kind:
        raise ModelError(f"this is a model of {found}, not of {kind}.", file=str(folder))
    return settings, arrays


def _scratch(folder: Path) -> Path:
    scratch = folder.with_name(f".{folder.name}.training")
    scratch.mkdir(parents=True, exist_ok=True)
    return scratch
