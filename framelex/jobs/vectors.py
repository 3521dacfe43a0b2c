"""The one encoder of a lexicon, and the centroids that it has put on the nodes."""

import numpy as np

from framelex.cypher import Row
from framelex.cypher.driver import Database
from framelex.embeddings import geometry
from framelex.embeddings.checkpoint import Checkpoint, resolve
from framelex.embeddings.profile import Profile
from framelex.errors import EncoderChangeError
from framelex.jobs import scoring
from framelex.lexicon import lookup
from framelex.lexicon.writes import Write


def choose_encoder(database: Database, model: str | None, layer: int | None, may_replace: bool) -> Checkpoint:
    root = database.read("align/root")[0]["root"]
    checkpoint = resolve(model, layer, in_use(root))
    _replaces(root, checkpoint, may_replace)
    return checkpoint


def adopt_encoder(writing: Write, checkpoint: Checkpoint, may_replace: bool) -> None:
    if _replaces(writing.root, checkpoint, may_replace):
        for name in lookup.resources(writing.transaction):
            writing.run("align/reset_vectors", resource=name, digest=None)
    writing.root |= {"encoder": checkpoint.model, "revision": checkpoint.revision, "layer": checkpoint.layer}


def store(writing: Write, resource: str, profile: Profile, digest: str) -> None:
    """Put the centroids and the frames' clusterability on the nodes, unless they are there already."""
    if not writing.run("align/reset_vectors", resource=resource, digest=digest):
        return
    writing.run("import/completions", rows=scoring.of_frames(profile))
    for query, ids, centroids in (
        ("align/frame_vectors", profile.frames, profile.centroids),
        ("align/lu_vectors", profile.lus.ids, profile.lus.centroids),
    ):
        present = np.flatnonzero(centroids.any(axis=1))
        for block in geometry.blocks(len(present)):
            rows = [[ids[row], centroids[row].tolist()] for row in present[block]]
            writing.run(query, rows=rows)
            rows.clear()


def in_use(root: Row) -> Checkpoint | None:
    return Checkpoint(root["encoder"], root["revision"], root["layer"]) if "encoder" in root else None


def _replaces(root: Row, checkpoint: Checkpoint, allowed: bool) -> bool:
    used = in_use(root)
    replaces = used is not None and used[1:] != checkpoint[1:]
    if replaces and not allowed:
        raise EncoderChangeError(
            f"The lexicon's vectors come from {used}. Changing to {checkpoint} deletes them for every resource, "
            "until that is aligned again."
        )
    return replaces
