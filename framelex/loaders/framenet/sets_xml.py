"""Write annotation sets and their layers, within what the XSDs allow and NLTK asserts."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from framelex.content import Losses
from framelex.loaders.framenet import schema
from framelex.loaders.framenet.naming import Naming
from framelex.loaders.framenet.schema import allowed, listed, quoted
from framelex.records import Annotation, Sentence, Span

_USUAL_ORDER = "Target|FE|GF|PT"
_PLAIN_LABEL = re.compile(r"([0-9]{1,9}) ([0-9]{1,9}) (.*)", re.DOTALL)
_LABEL = ("cBy", "feID", "bgColor", "fgColor", "itype", "end", "start", "name")
_SET = ("cDate", "cxnID", "cxnName", "luID", "luName", "frameID", "frameName", "status", "ID")
_MAX_RANK = 3

Layers = dict[tuple[str, int], list[str]]
"""The labels of each layer, by its name and rank."""


class SetsXml:
    def __init__(self, naming: Naming, losses: Losses) -> None:
        self._fes = {key: f' feID="{fe.id}" name={quoted(fe.name)}' for key, fe in naming.fes.items()}
        self._losses = losses

    def layers(self, annotation: Annotation) -> tuple[str, dict[str, str]]:
        """The layers of an annotation, and by FE the null instantiations that had to be written as INI."""
        extra = annotation.extra or {}
        order = extra.get("order")
        layers: Layers = {layer: [] for layer in _order(order if isinstance(order, str) else _USUAL_ORDER)}
        author = extra.get("cBy")
        layers.setdefault(("Target", 1), []).extend(_targets(annotation, author))
        layers.setdefault(("FE", 1), [])
        nulls: dict[str, str] = {}
        syntax: dict[tuple[str, Span], str] = {}
        seen: set[tuple[str, int, Span]] = set()
        for fill in annotation.fills:
            if fill.sentence not in (None, annotation.sentence):
                self._losses["roles filled in another sentence"] += 1
                continue
            label, null = self._fes[fill.fe], fill.null_instantiation
            if null or not fill.spans:
                if null not in schema.NULL_INSTANTIATIONS:
                    self._losses["null instantiations of other kinds than Berkeley's (written as INI)"] += 1
                    nulls[fill.fe], null = null, "INI"  # type: ignore[assignment]
                label += f' itype="{null}"'
            rank = min(max(fill.rank or 1, 1), _MAX_RANK)
            if rank == _MAX_RANK:
                layers.setdefault(("FE", 2), [])
            spans = [span for span in fill.spans if (fill.fe, rank, span) not in seen]
            seen.update([(fill.fe, rank, span) for span in spans])
            made_by = fill.extra.get("cBy", author) if fill.extra else author
            labels = _labels(label, spans, made_by) if fill.spans else [f"<label{_author(made_by)}{label}/>\n"]
            layers.setdefault(("FE", rank), []).extend(labels)
            for layer, names in (("GF", fill.gfs), ("PT", fill.pts)):
                for span, name in zip(fill.spans, names or (), strict=False):
                    if name:
                        syntax.setdefault((layer, span), name)
        for (layer, (start, end)), name in syntax.items():
            layers.setdefault((layer, 1), []).append(_plain_label(f"{start} {end - 1} {name}"))
        if isinstance(order, str):
            _unpack(listed(extra, "layers"), layers)
        return _join(layers), nulls


def other_sets(sentence: Sentence) -> list[tuple[int, dict[str, str], Layers]]:
    """The sets that are no annotation of an LU, as the reader kept them: each one's place, attributes and layers."""
    sets = []
    for entry in listed(sentence.extra, "sets"):
        match entry:
            case [dict(values), list(packed), int(index)] if layers := _unpack(packed, {}):
                sets.append((index, allowed(values, *_SET), layers))
    return sets


def tags_layer(sentence: Sentence) -> Layers:
    """NLTK wants a layer of parts of speech under one of two names, whatever the tags are."""
    labels = {}
    for token in listed(sentence.extra, "tokens"):
        match token:
            case [int(start), int(end), _, str(tag), *_] if tag and 0 <= start < end:
                labels[start, end] = _plain_label(f"{start} {end - 1} {tag}")
    return {("PENN", 1): list(labels.values())}


def annotation_set(values: Mapping[str, object], layers: Layers | str) -> str:
    return schema.element("annotationSet", values, layers if isinstance(layers, str) else _join(layers))


@lru_cache(maxsize=4096)
def _order(order: str) -> tuple[tuple[str, int], ...]:
    return tuple(_layer(*name.partition("#")[::2]) for name in order.split("|") if name)


def _layer(name: str, rank: object) -> tuple[str, int]:
    name = {"target": "Target", "fe": "FE", "gf": "GF", "pt": "PT"}.get(name.lower(), name)
    number = int(rank) if isinstance(rank, str) and rank.isdecimal() and len(rank) < 9 else 1
    if name == "FE":
        return name, min(max(number, 1), _MAX_RANK)
    return name, 1 if name in ("Target", "GF", "PT", "PENN", "BNC") else number


def _unpack(packed: list[Any], layers: Layers) -> Layers:
    for entry in packed:
        match entry:
            case [str(name), rank, str(labels)]:
                layers.setdefault(_layer(name, rank), []).extend(map(_plain_label, labels.split("|")))
            case [str(name), rank, list(labels)]:
                layers.setdefault(_layer(name, rank), []).extend(map(_other_label, labels))
    return layers


@lru_cache(maxsize=200_000)
def _plain_label(packed: str) -> str:
    match = _PLAIN_LABEL.fullmatch(packed)
    return f'<label end="{match[2]}" start="{match[1]}" name={quoted(match[3])}/>\n' if match else ""


def _other_label(label: object) -> str:
    if isinstance(label, str):
        return _plain_label(label)
    values = allowed(label, *_LABEL)
    whole = "end" in values if "start" in values else "itype" in values
    return schema.element("label", values) if whole and "name" in values else ""


def _targets(annotation: Annotation, author: object) -> list[str]:
    """Some sets have a target's pieces on layers of their own, and NLTK then reads only the first."""
    labels = _labels(' name="Target"', annotation.spans, author)
    split = [starts for starts in listed(annotation.extra, "targets") if isinstance(starts, list)]
    by_start = {start: label for (start, _), label in zip(annotation.spans, labels, strict=True)}
    if not split or sorted(str(start) for starts in split for start in starts) != sorted(map(str, by_start)):
        return labels
    layers = ["".join([by_start[int(start)] for start in starts]) for starts in split]
    return [f"</layer>\n{_layer_opening(('Target', 1))}>\n".join(layers)]


def _author(name: object) -> str:
    return f" cBy={quoted(name)}" if isinstance(name, str) else ""


def _labels(named: str, spans: list[Span], made_by: object) -> list[str]:
    authors = made_by if isinstance(made_by, list) and len(made_by) == len(spans) else [made_by] * len(spans)
    # Berkeley's end offsets are inclusive.
    return [
        f'<label{_author(author)} end="{end - 1}" start="{start}"{named}/>\n'
        for (start, end), author in zip(spans, authors, strict=True)
    ]


@lru_cache(maxsize=4096)
def _layer_opening(layer: tuple[str, int]) -> str:
    return f'<layer rank="{layer[1]}" name={quoted(layer[0])}'


def _join(layers: Layers) -> str:
    return "".join(
        [
            f"{_layer_opening(layer)}>\n{inner}</layer>\n"
            if (inner := "".join(labels))
            else f"{_layer_opening(layer)}/>\n"
            for layer, labels in layers.items()
        ]
    )
