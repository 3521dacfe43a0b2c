"""Start a resource from another's frames."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from framelex import records
from framelex.content import Content
from framelex.cypher.driver import Transaction
from framelex.errors import ConflictError, FramelexError
from framelex.lexicon import Lexicon, lookup, stored
from framelex.lexicon.summary import Summary
from framelex.spelling import language_tag


def new_resource(
    lexicon: Lexicon,
    name: str,
    language: str,
    source: str,
    *,
    frames: str | Sequence[str] | None = None,
    title: str | None = None,
    extend: bool = False,
) -> Summary:
    """Copy the frames of `source` with their FEs, relations and semantic types, each linked to its original.

    `frames` names some of them. With `extend`, a resource that exists gets those that it has no counterpart of.
    """
    name, language = records.clean_name(name), language_tag(language)
    wanted = [frames] if isinstance(frames, str) else frames

    def read(transaction: Transaction) -> tuple[Content, set[str], dict[str, str]]:
        if name in lookup.resources(transaction) and not extend:
            raise ConflictError(
                f"The lexicon has a resource {name}. Choose another name, or give it more frames with --add."
            )
        content = stored.content(transaction, source)
        chosen = {key for key, frame in content.frames.items() if frame.status != "dummy"}
        if wanted is not None:
            keys = (one if one.startswith(f"{source}:") else f"{source}:{one.strip()}" for one in wanted)
            chosen = {lookup.frame_key(transaction, key).partition(":")[2] for key in keys}
        if not chosen:
            raise FramelexError(f"There is no frame of {source} to start from.")
        links = transaction.run("language/copies", resource=name, source=source)
        return content, chosen, {row["original"].partition(":")[2]: row["copy"].partition(":")[2] for row in links}

    content, chosen, copied = lexicon.database.reading(read)
    chosen -= copied.keys()
    if not chosen:
        return Summary(name, unchanged=True)
    licence, based_on = (None, None) if extend else (content.about.licence, source)
    resource = records.Resource(
        name, language, lambda: _copy(content, chosen, copied), source, title, licence, based_on
    )
    return lexicon.add(resource, extend=extend)


def _copy(content: Content, chosen: set[str], copied: dict[str, str]) -> Iterator[records.Record]:
    """`copied` has the present key of each frame and FE that was copied earlier, which the new ones relate to."""
    frames = [frame for frame in content.frames.values() if frame.key in chosen]
    fes = [fe for fe in content.fes.values() if fe.frame in chosen]
    items: list[records.Frame | records.FE] = [*frames, *fes]
    new = {item.key for item in items}
    keys = copied | {key: key for key in new}
    yield records.About()
    yield from (replace(semtype, source_id=None, extra=None) for semtype in content.semtypes.values())
    yield from (replace(item, source_id=None, extra=None) for item in items)
    relations: list[records.FrameRelation | records.FERelation] = [*content.frame_relations, *content.fe_relations]
    for relation in relations:
        if relation.start in keys and relation.end in keys and new & {relation.start, relation.end}:
            yield replace(relation, start=keys[relation.start], end=keys[relation.end], source_id=None)
    # An editor's link outlives a rename on either side, and a team often translates the names.
    for item in items:
        link: records.Properties = {"kind": "same", "origin": "editor"}
        yield records.Edge(item.key, type(item).__name__, "ALIGNS_WITH", f"{content.name}:{item.key}", link)
