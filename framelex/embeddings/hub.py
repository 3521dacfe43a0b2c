"""Say why a model cannot be had from huggingface.co or from its folder."""

import errno
import json
from collections.abc import Iterator
from contextlib import contextmanager
from logging import ERROR
from pathlib import Path

from huggingface_hub import constants, errors, logging
from safetensors import SafetensorError

from framelex.errors import ModelError


@contextmanager
def explained(model: str) -> Iterator[None]:
    """One message takes the place of the library's error, and of its two lines for each retry."""
    verbosity = logging.get_verbosity()
    logging.set_verbosity(ERROR)
    try:
        yield
    except Exception as error:
        raise ModelError(f"Could not load the model {model}: {_cause(model, error)}") from error
    finally:
        logging.set_verbosity(verbosity)


def _cause(model: str, error: Exception) -> str:
    local = Path(model).is_dir()
    if not local and Path(model).is_absolute():
        return "there is no such folder."
    # transformers wraps the errors of the hub in its own.
    link: BaseException | None = error
    while link:
        match link:
            case errors.HFValidationError():
                return "this is neither a folder nor a name on huggingface.co."
            case errors.GatedRepoError():
                return "its makers restrict access. Ask for it on huggingface.co, and set HF_TOKEN."
            case errors.RepositoryNotFoundError():
                return "there is no such folder, and no public model of this full name (owner/model) on huggingface.co."
            case errors.RevisionNotFoundError():
                return "huggingface.co no longer has the revision that is in use."
            case errors.LocalEntryNotFoundError() if constants.HF_HUB_OFFLINE:
                return "it has not been downloaded, and HF_HUB_OFFLINE is set."
            case errors.LocalEntryNotFoundError(__cause__=errors.HfHubHTTPError() as answer):
                status = answer.response.status_code
                return f"huggingface.co answers with error {status}. Check its full name (owner/model), or try later."
            case errors.LocalEntryNotFoundError():
                return "it has not been downloaded, and huggingface.co cannot be reached. Check the network."
            case OSError(errno=errno.ENOSPC):
                return f"the disk of {constants.HF_HUB_CACHE} is full. Make room, or set HF_HOME to another."
            case SafetensorError() | json.JSONDecodeError() if local:
                return "one of its files is damaged. Copy or train it again."
            case SafetensorError() | json.JSONDecodeError():
                folder = Path(constants.HF_HUB_CACHE, f"models--{model.replace('/', '--')}")
                return f"one of its files is damaged. Delete {folder}, and it is downloaded again."
        link = link.__cause__ or link.__context__
    said = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
    return f"{said}." if local else f"{said}.\nCheck the network, and that it is a model for transformers."
