"""Write what a tagger has found into the graph."""

from collections.abc import Sequence
from typing import Any

from framelex import records
from framelex.jobs import runs
from framelex.lexicon import Lexicon
from framelex.lexicon.editing import deciding
from framelex.lexicon.writes import Write, write
from framelex.loaders.texts import Piece
from framelex.models.frames.model import FrameModel
from framelex.models.frames.tagger import Target


class Saver:
    """Each chunk is one transaction. The Run counts them, so that the same job again adds only what is missing.

    The same input with another model or other settings replaces its earlier predictions.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        resource: str,
        language: str,
        subject: str,
        job: str,
        model: FrameModel,
        settings: dict[str, Any],
    ) -> None:
        self.database, self.resource, self.language, self.subject, self.job = (
            lexicon.database,
            resource,
            language,
            subject,
            job,
        )
        self.settings = runs.of_model(model.about) | settings

    def save(self, number: int, chunk: Sequence[tuple[Piece, list[Target]]]) -> None:
        def work(writing: Write) -> None:
            last = writing.run("frames/tag_run", resource=self.resource, subject=self.subject)
            run, saved = (last[0]["id"], last[0]["chunks"]) if last else (None, 0)
            if not last or last[0]["job"] != self.job:
                writing.run("frames/forget_predictions", run=run)
                run, saved = (
                    runs.record(writing, "tag", [self.resource], self.subject, job=self.job, **self.settings),
                    0,
                )
            if number >= saved:
                rows = [
                    self._row(writing, piece, targets) for piece, targets in self._undecided(writing, chunk) if targets
                ]
                shared = {"run": run, "resource": self.resource, "language": self.language, "chunks": number + 1}
                writing.run("frames/predictions", rows=rows, **shared)

        write(self.database, f"saving predictions of the frames of {self.resource}", work)

    def _undecided(
        self, writing: Write, chunk: Sequence[tuple[Piece, list[Target]]]
    ) -> list[tuple[Piece, list[Target]]]:
        """What a reviewer has accepted or rejected is not proposed again."""
        digests = [
            [deciding.digests(self.resource, piece.text, spans, frames[0][0].id) for spans, _, frames in targets]
            for piece, targets in chunk
        ]
        rows = writing.run("review/decisions", digests=[one for own in digests for pair in own for one in pair])
        decided = {row["properties"]["digest"] for row in rows}
        return [
            (piece, [target for target, pair in zip(targets, own, strict=True) if decided.isdisjoint(pair)])
            for (piece, targets), own in zip(chunk, digests, strict=True)
        ]

    @staticmethod
    def _row(writing: Write, piece: Piece, targets: list[Target]) -> dict[str, Any]:
        predictions = [
            {
                "properties": {"id": writing.new_id(), "target": records.words(piece.text, spans), "score": detection}
                | {"starts": [start for start, _ in spans], "ends": [end for _, end in spans]},
                "frames": [[frame.id, score, rank] for rank, (frame, score) in enumerate(frames, 1)],
            }
            for spans, detection, frames in targets
        ]
        return {"sentence": piece._asdict() | {"id": writing.new_id()}, "predictions": predictions}
