"""Find a table's header, and tell what each of its columns holds."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from framelex.errors import FramelexError, did_you_mean, nearest
from framelex.loaders.tables.sheets import HEADER_ROWS, Sheet, row_error
from framelex.records import Remark

# Headings after a "/" are taken only where none before it is there.
_HEADINGS = {
    "frame": "frame name, framename, frames, semantic frame, from frame, source frame, child, child frame, sub frame, "
    "sub frame name, frame key, cadre, rahmen, ramme, ram, marco, quadro, freims, kehys, rámec, "
    "フレーム, 프레임, 框架, фрейм, πλαίσιο / from, source",
    "lu": "lu name, lus, lexical unit, lexical units, lexunit, from lu, source lu, udtryk, unité lexicale, ul, "
    "lexikalische einheit, unidad léxica, unidade lexical, unità lessicale, lexikal enhet, lexicale eenheid, "
    "leksiskā vienība, 語彙項目, 어휘 단위, 词元, 詞元 / word, expression, lexeme, mot, lemme, wort, palabra, palavra, "
    "parola, ord, woord, lema, vārds, 単語, 단어, 词语",
    "lemma": "lu lemma",
    "pos": "part of speech, word class, upos, catégorie, wortart, ordklasse, ordklass, classe gramatical, "
    "categoría gramatical, woordsoort, vārdšķira, 品詞, 품사, 词性",
    "fe": "fe name, frame element, element, role, from fe, source fe, sub fe, sub fe name, rôle, élément, rolle, roll, "
    "rol, papel, ruolo, loma, elemento, elemento de frame, フレーム要素, 프레임 요소, 框架元素",
    "core_type": "coreness, core, fe type",
    "definition": "def, definição, definición, definizione, definitie, definīcija, 定義, 정의, 定义 / description, "
    "gloss, sense, meaning, bedeutung, betydning",
    "frame_definition": "frame description",
    "status": "",
    "id": "source id",
    "incorporated_fe": "",
    "relation": "relation type, frame relation, relation name",
    "binding_of": "",
    "to_frame": "related frame, other frame, target frame, parent, parent frame, super frame, super frame name, "
    "linked frame / to",
    "to_fe": "related fe, other fe, target fe, parent fe, super fe, super fe name",
    "to_lu": "related lu, other lu, target lu",
    "to_resource": "other resource, target resource",
    "kind": "link kind, link type, link / type",
    "sentence": "annotated sentence, satz, sætning, mening, frase, oración, sentença, zin, teikums, 文, 문장, 句子 / "
    "text, texte, texto, markup, annotation, example, exemple, "
    "beispiel, eksempel, exempel, ejemplo, exemplo, 例文, 例句",
    "document": "doc, document name, dokument, documento",
    "split": "",
    "sentence_id": "sent id",
    "sentence_no": "",
    "annotation_id": "annotation set id",
    "annotation_no": "",
    "target": "target word, target text, trigger, cible, zielwort, alvo",
    "start": "target start, begin, target begin, starts",
    "end": "target end, ends",
    "filler": "fe text, role text",
    "fe_start": "role start, filler start",
    "fe_end": "role end, filler end",
    "gf": "grammatical function",
    "pt": "phrase type",
    "null_instantiation": "itype, ni",
    "rank": "",
}
ROLES = tuple(_HEADINGS)
_USED = {
    "links": "frame fe lu to_frame to_fe to_lu to_resource kind",
    "relations": "frame fe relation binding_of to_frame to_fe id",
    "annotations": "frame lu lemma pos definition frame_definition fe status id "
    + " ".join(ROLES[ROLES.index("sentence") :]),
    "LUs": "frame lu lemma pos definition frame_definition status id incorporated_fe",
    "FEs": "frame fe core_type definition frame_definition id",
    "frames": "frame definition frame_definition status id",
}


@lru_cache(maxsize=4096)
def fold(heading: str) -> str:
    """Without letter case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading[:200]).casefold()))


_KNOWN = {
    fold(heading): (role, rank)
    for role, headings in _HEADINGS.items()
    for rank, group in enumerate(f"{role}, {headings}".split("/"))
    for heading in group.split(",")
    if heading.strip()
}


def checked(mapping: Mapping[str, str]) -> dict[str, str]:
    """The user's columns by the proper names of their roles."""
    for role in mapping:
        if fold(role) not in _KNOWN:
            advice = did_you_mean(nearest(role, ROLES), f"Use one of {', '.join(ROLES)}.")
            raise FramelexError(f'A column cannot be read as "{role}".{advice}')
    return {_KNOWN[fold(role)][0]: str(heading).strip() for role, heading in mapping.items()}


def known(row: list[str], mapping: Mapping[str, str]) -> int:
    """How many different things the cells of a row would name, if it were the header."""
    headings = {fold(cell[:200]) for cell in row} - {""}
    mapped = headings & {fold(heading) for heading in mapping.values() if not heading.isdecimal()}
    return 2 * len(mapped) + len({_KNOWN[heading][0] for heading in headings - mapped if heading in _KNOWN})


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    kind: str
    header_row: int
    """0 where there is none."""
    headings: list[str]
    columns: dict[str, int]
    mapped: frozenset[str]
    """The roles for which the column that the user named is here."""

    def remarks(self) -> Iterator[Remark]:
        roles = {index: role for role, index in self.columns.items()}
        names = [f'"{heading}"' if heading else f"column {at}" for at, heading in enumerate(self.headings, 1)]
        read = ", ".join(f"{names[index]} as {role}" for index, role in sorted(roles.items()))
        yield Remark("column", f"a table of {self.kind}; read {read}", self.sheet.name, len(roles), left_out=False)
        if unused := [name for at, name in enumerate(names) if at not in roles and self.headings[at]]:
            yield Remark("column", f"unused: {', '.join(unused)}", self.sheet.name, len(unused), left_out=False)


def find_table(sheet: Sheet, mapping: Mapping[str, str]) -> Table | str:
    """The table on a sheet, or why there is none."""
    head = list(islice(sheet.rows(), HEADER_ROWS))
    if not head:
        return "it is empty."
    number, row = max(head, key=lambda numbered: known(numbered[1], mapping))
    headings = [" ".join(cell.split()) for cell in row]
    # One cell such as "Text" in a table that is mapped by numbers is more likely a frame's name than a heading.
    if mapping and all(map(str.isdecimal, mapping.values())) and known(row, mapping) < 2:
        number, headings = 0, [""] * max(len(cells) for _, cells in head)
    shown = ", ".join(filter(None, headings))[:200]
    columns: dict[str, int] = {}
    for role, wanted in mapping.items():
        matches = [index for index, heading in enumerate(headings) if heading and heading == wanted]
        matches = matches or [
            index for index, heading in enumerate(headings) if heading and fold(heading) == fold(wanted)
        ]
        if not matches and re.fullmatch(r"[0-9]{1,5}", wanted) and 0 < int(wanted) <= len(headings):
            matches = [int(wanted) - 1]
        if len(matches) > 1:
            raise _ambiguous(sheet, number, headings, matches, role)
        if matches:
            columns[role] = matches[0]
    mapped = frozenset(columns)
    candidates: dict[str, list[tuple[int, int]]] = {}
    for index, heading in enumerate(headings):
        if index not in columns.values() and (found := _KNOWN.get(fold(heading))) and found[0] not in columns:
            candidates.setdefault(found[0], []).append((found[1], index))
    _settle_lemma(candidates, columns, headings)
    if not {"sentence"} & {*candidates, *columns} and "target" in candidates and "to_frame" not in columns:
        # Beside "source", a "target" is the other end of a link.
        linked = {"kind", "relation", "to_resource"} & {*candidates, *columns} or "source" in map(fold, headings)
        candidates.setdefault("to_frame" if linked else "lu", [(1, index) for _, index in candidates.pop("target")])
    best = {role: [index for rank, index in found if rank == min(found)[0]] for role, found in candidates.items()}
    kind = _kind({*columns, *best}, head, [*columns.items(), *((role, found[0]) for role, found in best.items())])
    if not kind:
        return (
            f"no column of frames was found among the headings ({shown}). "
            "Name it by its heading or its number, as in --column frame=2."
        )
    if kind == "relations" and "relation" not in {*columns, *best} and "kind" in best:
        best["relation"] = best.pop("kind")
    if kind == "links" and "kind" not in {*columns, *best} and "relation" in best:
        best["kind"] = best.pop("relation")
    used = _USED[kind].split()
    for role, indexes in best.items():
        if role in used:
            if len(indexes) > 1:
                raise _ambiguous(sheet, number, headings, indexes, role)
            columns[role] = indexes[0]
    if kind == "LUs" and "fe" in {*columns, *best} and "definition" in best:
        cause = "with columns of both LUs and FEs, it is unclear what is defined. Give each a table of its own."
        raise row_error(sheet.place, number, cause)
    columns = {role: index for role, index in columns.items() if role in used}
    return Table(sheet, kind, number, headings, columns, mapped.intersection(used))


def _settle_lemma(candidates: dict[str, list[tuple[int, int]]], columns: dict[str, int], headings: list[str]) -> None:
    """A "lemma" is the LU where nothing else is. Beside an expression it may be a dictionary's headword instead."""
    if "lemma" not in candidates:
        return
    units = [columns["lu"]] if "lu" in columns else [index for rank, index in candidates.get("lu", []) if rank == 0]
    if not units:
        lemmas = [(1, index) for _, index in candidates.pop("lemma")]
        others = [one for one in candidates.get("lu", []) if fold(headings[one[1]]) == "expression"]
        candidates["lu"] = others + lemmas
    elif fold(headings[units[0]]) != "lu":
        del candidates["lemma"]


def _kind(roles: set[str], head: list[tuple[int, list[str]]], columns: list[tuple[str, int]]) -> str | None:
    far = [index for role, index in columns if role in ("to_frame", "to_fe", "to_lu")]
    if far and roles & {"frame", "fe", "lu"}:
        keyed = any(":" in row[index] for _, row in head for index in far if index < len(row))
        return "links" if keyed or "to_resource" in roles or "to_lu" in roles else "relations"
    if "sentence" in roles:
        marked = any("]{" in cell for _, row in head for cell in row)
        if marked or ("frame" in roles and roles & {"lu", "target", "start"}):
            return "annotations"
    keyed = any("/" in cell and ":" in cell for _, row in head for cell in row)
    for role, kind in (("lu", "LUs"), ("fe", "FEs")):
        if role in roles and ("frame" in roles or keyed):
            return kind
    return "frames" if "frame" in roles else None


def _ambiguous(sheet: Sheet, number: int, headings: list[str], indexes: list[int], role: str) -> FramelexError:
    both = " and ".join(f'"{headings[index]}" (column {index + 1})' for index in indexes[:3])
    return row_error(
        sheet.place, number, f"{both} could each be {role}. Choose, as in --column {role}={indexes[0] + 1}."
    )
