"""The paths that a GPU takes. Without one, fake tensors check the devices and a stand-in runs out of memory."""

import numpy as np
import pytest
import torch
from torch._subclasses.fake_tensor import FakeTensorMode

from framelex.embeddings import Occurrence, encoder, geometry
from framelex.embeddings.checkpoint import resolve
from framelex.embeddings.encoder import Encoder
from framelex.errors import ModelError
from framelex.models import training
from framelex.models.frames import classifier, pairs, probe, settings
from framelex.models.frames.head import prototypes
from framelex.models.schemas import settings as schema_settings
from framelex.models.schemas import tuning
from tests.frames.corpus import ENGLISH

OCCURRENCES = [Occurrence.whole(text) for text in ("She bought a car.", "Go.", "It rained all day long.", "He left.")]
LABELS = np.array([0, 1, 0, 1])
VECTORS = np.random.default_rng(0).normal(size=(4, 384)).astype(np.float32)
TASKS = ["classifier", "judge", "probe", "metaphors", "linear"]

needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")


def load(monkeypatch, device=None):
    """On the named device in full precision, or as the product chooses."""
    if device:
        for module in (encoder, training):
            monkeypatch.setattr(module, "best_device", lambda: (torch.device(device), torch.float32))
    return Encoder(resolve(ENGLISH, 2, None))


def task_and_batch(name, loaded):
    windows, gold = loaded.windows(OCCURRENCES), np.eye(2, dtype=np.float32)[LABELS]
    recipe, schema_recipe = settings.recipe("default"), schema_settings.RECIPES["default"]
    if name == "classifier":
        head = prototypes(VECTORS, LABELS, 2, *geometry.moments(VECTORS))
        targets = classifier.Targets(LABELS.tolist(), [0] * 4, [True] * 4, [[0, 1]] * 4)
        return classifier.Classifier(loaded, head, targets, np.ones((1, 2)), recipe), windows
    if name == "judge":
        return pairs.Judge(loaded, [True, False] * 2, recipe), windows
    if name == "metaphors":
        return tuning.WithMetaphors(loaded, gold, gold, VECTORS, schema_recipe), windows
    if name == "linear":
        return tuning.Linear(loaded, gold, schema_recipe), windows
    return probe.Probe(geometry.unit(VECTORS), 1 - LABELS, 2), [0, 1, 2, 3]


def limit(monkeypatch, owner, method, most):
    """A batch of more items runs out of memory."""
    usual = getattr(owner, method)

    def limited(batch):
        if len(batch) > most(batch):
            raise torch.OutOfMemoryError("CUDA out of memory.")
        return usual(batch)

    monkeypatch.setattr(owner, method, limited)


@pytest.mark.skipif(not torch.backends.cuda.is_built(), reason="needs a build of torch for CUDA")
@pytest.mark.parametrize("name", TASKS)
def test_no_loss_mixes_tensors_of_two_devices(name, monkeypatch):
    loaded = load(monkeypatch, "cpu")
    task, batch = task_and_batch(name, loaded)
    loaded.device = gpu = torch.device("cuda:0")

    with FakeTensorMode(), torch.no_grad():
        # These are the tensors that `task.to` moves, which it cannot do with fake ones.
        moved = {
            key: torch.empty(tensor.shape, dtype=tensor.dtype, device=gpu)
            for key, tensor in [*task.named_parameters(), *task.named_buffers()]
        }
        assert torch.func.functional_call(task, moved, (batch,)).device == gpu

        one_left = {key: tensor.cpu() if key == next(iter(moved)) else tensor for key, tensor in moved.items()}
        with pytest.raises(RuntimeError, match="same device"):
            torch.func.functional_call(task, one_left, (batch,))


def test_encoding_goes_on_in_smaller_batches_when_the_memory_runs_out(monkeypatch, caplog):
    loaded = load(monkeypatch, "cpu")
    whole = loaded.vectors(OCCURRENCES)
    limit(monkeypatch, loaded, "_infer", lambda _: 1)

    for _ in range(2):
        np.testing.assert_allclose(loaded.vectors(OCCURRENCES), whole, atol=1e-5)
    assert caplog.text.count("The memory has run out") == 2

    limit(monkeypatch, loaded, "_infer", lambda _: 0)
    with pytest.raises(ModelError, match="too little free memory"):
        loaded.vectors(OCCURRENCES)


def test_training_takes_the_same_steps_when_the_memory_runs_out_within_a_batch(monkeypatch, caplog):
    def trained(most):
        task, batch = task_and_batch("linear", load(monkeypatch, "cpu"))
        limit(monkeypatch, task, "forward", most)
        training.fit(task, [batch] * 3)
        return torch.cat([parameter.detach().flatten() for parameter in task.groups()[0]["params"]])

    # The first half of the batch fits, so that its gradients are there when the second half fails.
    in_parts = trained(lambda batch: 1 if any(3 in window.targets for window in batch) else 2)

    torch.testing.assert_close(in_parts, trained(lambda _: 4), atol=2e-6, rtol=0)
    assert "in 4 parts" in caplog.text


def test_training_starts_anew_from_a_damaged_state(tmp_path, caplog):
    task, state = probe.Probe(geometry.unit(VECTORS), LABELS, 2), tmp_path / "state.pt"
    training.fit(task, [[0, 1]], state)
    state.write_bytes(state.read_bytes()[:-100])

    training.fit(task, [[0, 1]] * 2, state)

    assert "starts anew" in caplog.text
    assert torch.load(state)["step"] == 2


@pytest.mark.parametrize("name", TASKS)
def test_each_task_learns_and_resumes_on_the_best_device(name, monkeypatch, tmp_path):
    """This is the GPU, in mixed precision, where there is one."""
    loaded = load(monkeypatch)
    task, batch = task_and_batch(name, loaded)
    device, precision = encoder.best_device()

    def loss():
        with torch.no_grad(), torch.autocast(device.type, precision, enabled=precision != torch.float32):
            return task.to(device)(batch).item()

    before = loss()
    for steps in (2, 4):
        training.fit(task, [batch] * steps, tmp_path / "state.pt")

    assert loss() < before
    loaded.freeze()
    assert np.isfinite(loaded.vectors(OCCURRENCES)).all()


@needs_cuda
def test_cuda_gives_the_vectors_of_the_cpu(monkeypatch):
    on_gpu, on_cpu = load(monkeypatch), load(monkeypatch, "cpu")

    assert on_gpu.model.device.type == "cuda"
    assert geometry.cosines(on_gpu.vectors(OCCURRENCES), on_cpu.vectors(OCCURRENCES)).diagonal().min() > 0.999


@needs_cuda
def test_cuda_goes_on_when_its_memory_really_runs_out(monkeypatch, caplog):
    loaded = load(monkeypatch)
    many = [Occurrence.whole(f"{number} " + "It rained all day. " * 48) for number in range(128)]
    whole = loaded.vectors(many)
    torch.cuda.empty_cache()
    allowed = torch.cuda.memory_reserved() + 64 * 2**20
    torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.get_device_properties(loaded.device).total_memory)
    try:
        in_parts = loaded.vectors(many)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)

    assert "The memory has run out" in caplog.text
    assert geometry.cosines(in_parts, whole).diagonal().min() > 0.999
