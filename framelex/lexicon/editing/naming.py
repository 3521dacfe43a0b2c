"""Names, and all that follows from one: keys, the search index's spelling, captions and links by name."""

import re

from framelex.errors import FramelexError, NotFoundError, did_you_mean, nearest
from framelex.lexicon import lookup, properties
from framelex.lexicon.editing import finding
from framelex.lexicon.editing.draft import LABELS, Draft, Node
from framelex.lexicon.editing.guards import Refusal
from framelex.lexicon.editing.patch import is_computed
from framelex.lexicon.paraphrases import captions
from framelex.records import clean_name
from framelex.spelling import loose, split_lu_name

MAX_NAME = 400
NAMED = ("Frame", "FE", "LU", "SemType", "Document")


def checked(label: str, written: str) -> str:
    name = " ".join(clean_name(written).split())
    if not name or len(name) > MAX_NAME or re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", name):
        raise FramelexError(f"A name has 1 to {MAX_NAME} characters, and no control characters.")
    if (label == "Frame" and re.search("[:/]", name)) or (label == "FE" and ":" in name):
        raise FramelexError(f'"{name}" cannot name {finding.with_article(label)}: a key is split at : and /.')
    if re.search(r"~\d+$", name):
        raise FramelexError(f'"{name}" cannot be a name: a key ends that way where a source repeats a name.')
    return name


def refuse_lookalike(node: Node) -> None:
    """Frames, and a frame's FEs, are found in any letter case, so no two may differ only in that."""
    draft = node.draft
    if node.label == "Frame":
        if node["resource"] not in draft.memory.setdefault("frame names", {}):
            stored = lookup.frame_keys(draft.writing.transaction, node["resource"])
            draft.memory["frame names"][node["resource"]] = {loose(key): key for key in stored}
        known = draft.memory["frame names"][node["resource"]]
        rivals = draft.find(known.get(loose(node["key"]), ""))
        known[loose(node["key"])] = node["key"]
    else:
        rivals = finding.frame_of(node).ends("HAS_FE") if node.label == "FE" else []
    for other in (*rivals, *draft.find(node["key"])):
        if other is not node and other.label == node.label and loose(other["name"]) == loose(node["name"]):
            raise Refusal(f"The lexicon has the {LABELS[node.label]} {other} already.", other)


def rename(node: Node, written: str) -> None:
    name, old = checked(node.label, written), node["name"]
    if name == old:
        return
    if node.label == "LU":
        lemma, pos = split_lu_name(name)
        if lemma != split_lu_name(old)[0]:
            node.set(lemma=lemma, lexemes=lemma.split() if node["lexemes"] else None)
        node.set(pos=pos or node["pos"])
    if node.label == "FE":
        reincorporate(node, old, name)
    node.set(name=name)
    pin_links(node)
    follow(node)
    refuse_lookalike(node)


def reincorporate(fe: Node, old: str, new: str | None) -> None:
    """An LU names the FE that it incorporates."""
    for lu in finding.frame_of(fe).starts("EVOKES"):
        if lu["incorporatedFE"] == old:
            lu.set(incorporatedFE=new)


def pin_links(node: Node) -> None:
    """A link that rests on a name outlives that name."""
    members = node.ends("HAS_FE") + node.starts("EVOKES") if node.label == "Frame" else []
    node.draft.expand([node, *members], "ALIGNS_WITH")
    # A source names the frame too where it links an FE or an LU.
    stated = [link for member in members for link in member.edges("ALIGNS_WITH") if link["origin"] == "source"]
    for link in (*node.edges("ALIGNS_WITH"), *stated):
        if is_computed(link.type, link.properties):
            node.draft.redraw(link, pinned=True)


def follow(node: Node) -> None:
    """Give an item the key that its name and its frame make, and carry that on to all that repeats it."""
    if node.label not in NAMED or not node["name"] or (node.label in ("FE", "LU") and not node.frame):
        return
    prefix = f"{node.frame}/" if node.label in ("FE", "LU") else f"{node['resource']}:"
    repeat = re.search(rf"[:/]{re.escape(node['name'])}(~\d+)$", node["key"] or "")
    set_key(node, prefix + node["name"] + (repeat[1] if repeat else ""))


def set_key(node: Node, key: str) -> None:
    is_new = key != node["key"] or key != node.stored.get("key")
    node.set(key=key, words=properties.search_words(node["name"]) if node.label in finding.ENTRIES else None)
    if node.label == "Frame" and is_new:
        node.draft.expand([node], "HAS_FE", "EVOKES")
        node.draft.expand(node.ends("HAS_FE"), "HAS_FE", "FROM", "TO", "ON")
        node.draft.expand(node.starts("EVOKES"), "EVOKES")
        for member in (*node.ends("HAS_FE"), *node.starts("EVOKES")):
            follow(member)
    if node.label in ("Frame", "FE") and is_new:
        for paraphrase in paraphrases_of(node):
            captions.write(paraphrase)


def paraphrases_of(node: Node) -> set[Node]:
    """The written ones that name a frame or an FE."""
    parts = node.starts("FROM", "TO", "ON") + (node.starts("VIA") if node.label == "Frame" else [])
    return {whole for part in parts for whole in ([part] if node.label == "Frame" else part.starts("MAPS", "WHEN"))}


def semtype(draft: Draft, resource: str, name: str) -> Node:
    if found := draft.get(f"{resource}:{name.removeprefix(f'{resource}:')}", "SemType"):
        return found
    known = draft.load("edit/of_resource", resource=resource, labels=["SemType"])
    if found := finding.namesake(known, name):
        return found
    advice = did_you_mean(nearest(name, [one["name"] for one in known]), "`framelex add semtype` adds one.")
    raise NotFoundError(f'{resource} has no semantic type "{name}".{advice}')
