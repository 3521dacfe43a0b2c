"""Write a resource in a file format."""

import tempfile
from collections import Counter
from dataclasses import replace
from os import PathLike
from pathlib import Path

from framelex import folders, loaders
from framelex.content import Content, Losses
from framelex.cypher.driver import Transaction
from framelex.errors import FramelexError
from framelex.lexicon import Lexicon, lookup, network, stored
from framelex.lexicon.paraphrases import transfer
from framelex.lexicon.writes import write
from framelex.loaders.formats import FORMATS
from framelex.records import SourceLink

_LABELS = "labels of image schemas"


def export(
    lexicon: Lexicon,
    name: str,
    path: str | PathLike[str],
    *,
    format: str | None = None,
    table: str | None = None,
    overwrite: bool = False,
) -> Losses:
    """Write a resource to `path`, and return what the format could not hold.

    Without `format`, the suffix decides, and a path with none gets framelex's own. `table` chooses what a single CSV
    or TSV file holds.
    """
    target = Path(path).expanduser().resolve()
    format = format or _format_of(target)
    if format == "html":
        raise FramelexError("A site shows the whole lexicon, and not one resource. `framelex.export_site` writes it.")
    if format not in _GRAPH_FORMATS:
        loaders.module(format, "writer")
    if table and format not in ("csv", "tsv"):
        raise FramelexError("--table chooses what a CSV or TSV file holds, and does not go with other formats.")

    with folders.scratch_for(target, overwrite) as scratch:

        def work(transaction: Transaction) -> tuple[Path, Losses]:
            draft = Path(tempfile.mkdtemp(dir=scratch)) / (target.name if not target.is_dir() else "export")
            if format in _GRAPH_FORMATS:
                return draft, _GRAPH_FORMATS[format](transaction, name, draft)
            losses = _write(stored.content(transaction, name), format, draft, table)
            aligned = transaction.run("export/renderings", resource=name)[0]["count"]
            losses["groundings (`schemas ground` makes them again)"] = _count(transaction, name, "groundings")
            return draft, losses + Counter({"alignments of parallel text (`parallel` makes them again)": aligned})

        # The lock keeps edits out, so that the export shows one state.
        draft, losses = write(lexicon.database, f"exporting {name}", lambda writing: work(writing.transaction))
        folders.put(draft, target)
    return +losses


def _format_of(path: Path) -> str:
    if path.is_dir() or not path.suffix or not path.suffix[1].isalpha():
        return "framelex"
    for name, format_ in FORMATS.items():
        if path.suffix.lower() in format_.suffixes:
            return name
    raise FramelexError(
        f"{path.suffix} does not tell a format. Name one with --format: {', '.join(loaders.writable())}."
    )


def _write(content: Content, format_: str, path: Path, table: str | None) -> Losses:
    options = {"delimiter": "\t" if format_ == "tsv" else ",", "table": table} if format_ in ("csv", "tsv") else {}
    if options and content.schema_labels and not content.frames and not table:
        format_, options = "schemas", {"delimiter": options["delimiter"]}
    writer = loaders.module(format_, "writer")
    losses: Losses = Counter()
    if format_ not in ("framelex", "schemas"):
        losses[_LABELS] = sum(map(len, content.schema_labels.values()))
    if format_ != "framelex":
        links = [edge for edge in content.edges if edge.type == "ALIGNS_WITH"]
        losses["candidates, fits and rejections"] = len(content.edges) - len(links)
        losses["items' measures and added properties"] = len(content.additions)
        losses["paraphrases and classes of Using relations"] = len(content.paraphrases) + len(content.using_classes)
        if format_ in ("csv", "tsv", "xlsx", "rdf"):
            losses["links' scores"] = sum(bool({"usage", "lexicographic"} & link.properties.keys()) for link in links)
            content = replace(content, source_links=_with_links(content))
        else:
            losses["links to other resources"] = len(links)
    result: Losses = writer.write(content, path, **options)
    return result + losses


def _count(transaction: Transaction, name: str, what: str) -> int:
    return int(transaction.run("schemas/counts", resource=name)[0][what])


def _with_links(content: Content) -> list[SourceLink]:
    """The source's links, and those that hold in the graph but for FEs that only share their name."""
    links = list(content.source_links)
    present = {(link.frame, link.to_resource, link.to_frame, link.member, link.to_member) for link in links}
    for edge in content.edges:
        if edge.type != "ALIGNS_WITH" or (edge.label == "FE" and edge.properties.get("origin") == "name"):
            continue
        resource, _, end = edge.to.partition(":")
        (frame, _, member), (to_frame, _, to_member) = edge.start.partition("/"), end.partition("/")
        ends = (frame, resource, to_frame, member or None, to_member or None)
        if ends not in present:
            links.append(SourceLink(frame, str(edge.properties.get("kind", "same")), *ends[1:]))
    return links


def _write_graphml(transaction: Transaction, name: str, path: Path) -> Losses:
    network.write_graphml(network.load(transaction, [name]), path)
    size = lookup.size(transaction, name)
    return Counter(
        {
            "annotations": size["annotations"],
            _LABELS: _count(transaction, name, "labels"),
            "paraphrases": len(list(transfer.exported(transaction, name))),
            "links and candidates": len(transaction.run("export/edges", resource=name)),
        }
    )


def _write_vectors(transaction: Transaction, name: str, path: Path) -> Losses:
    import numpy as np

    size = lookup.size(transaction, name)
    rows = [
        (row["key"], np.array(row["vector"], np.float32)) for row in transaction.stream("export/vectors", resource=name)
    ]
    if not rows:
        raise FramelexError(f"{name} has no vectors. `framelex align` makes them for a resource with sentences.")
    # word2vec's format ends a key at the first space.
    seen, binary = Counter[str](), path.suffix.lower() == ".bin"
    with path.open("wb") as file:
        file.write(f"{len(rows)} {len(rows[0][1])}\n".encode())
        for key, vector in rows:
            seen[word := "_".join(key.split())] += 1
            file.write(f"{word} ".encode() if seen[word] == 1 else f"{word}~{seen[word]} ".encode())
            file.write(vector.tobytes() if binary else f"{' '.join(map(str, vector))}\n".encode())
    return Counter({"frames and LUs without examples": size["frames"] + size["lus"] - len(rows)})


_GRAPH_FORMATS = {"graphml": _write_graphml, "vectors": _write_vectors}
