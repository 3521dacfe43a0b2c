"""How a resource uses its frames and LUs: the centroids of their standardised target vectors."""

from collections import Counter

import numpy as np

from framelex.embeddings import Matrix, geometry
from framelex.embeddings.cache import VectorCache, content_key
from framelex.jobs.sampling import Unit
from framelex.lexicon.writes import Write

_BATCH = 500


class Usage:
    def __init__(self, resource: str, units: list[Unit], cache: VectorCache) -> None:
        # Centring would leave nothing of the only frame of a resource.
        units = units if len({unit.frame for unit in units}) > 1 else []
        self.resource = resource
        self.units = units
        self.digest = content_key([cache.checkpoint, units]).hex()
        lus_per_frame = Counter(unit.frame for unit in units)
        self.frames = list(lus_per_frame)
        self.row = {frame: row for row, frame in enumerate(self.frames)}
        self.examples: Counter[int] = Counter()
        for unit in units:
            self.examples[unit.frame] += len(unit.occurrences)
        vectors = cache.vectors([occurrence for unit in units for occurrence in unit.occurrences], resource)
        self.lu_centroids: Matrix = vectors
        self.centroids: Matrix = vectors
        if units:
            sizes = np.array([len(unit.occurrences) for unit in units])
            mean, deviation = geometry.moments(vectors)
            self.lu_centroids = (geometry.group_means(vectors, sizes) - mean) / deviation
            self.centroids = geometry.group_means(
                self.lu_centroids, np.array(list(lus_per_frame.values())), sizes.astype(np.float32)
            )

    def store(self, writing: Write) -> None:
        """Put the centroids on the nodes, unless they are there already."""
        if writing.run("align/reset_vectors", resource=self.resource, digest=self.digest):
            for query, ids, centroids in (
                ("align/frame_vectors", self.frames, self.centroids),
                ("align/lu_vectors", [unit.id for unit in self.units], self.lu_centroids),
            ):
                for start in range(0, len(ids), _BATCH):
                    batch = zip(ids[start : start + _BATCH], centroids[start : start + _BATCH], strict=True)
                    writing.run(query, rows=[[id_, vector.tolist()] for id_, vector in batch if vector.any()])
