"""Write a resource as a Berkeley release that validates against the XSDs of 1.7 and that NLTK opens."""

import re
import tempfile
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

from framelex.content import Content, Losses
from framelex.loaders.files import File
from framelex.loaders.framenet import amendments, schema
from framelex.loaders.framenet.corpus_xml import CorpusXml
from framelex.loaders.framenet.frames import LexiconReader
from framelex.loaders.framenet.lexicon_xml import LexiconXml
from framelex.loaders.framenet.naming import Naming
from framelex.records import BERKELEY, CORE_TYPES, FE, LU, About, Frame, SemType

_PLACEHOLDER = "Placeholder"
_WHY = "The format demands one here. It is no part of the resource."


def write(content: Content, path: Path) -> Losses:
    for folder in ("frame", "lu", "fulltext"):
        (path / folder).mkdir(parents=True)
    padded = _padded(content)
    naming = Naming(padded)
    losses = _stand_ins(content, naming)
    losses["frames without FEs (given a placeholder)"] = len(padded.fes) - len(content.fes)
    with (
        (path / amendments.NAME).open("w", encoding="utf-8", newline="\n") as stream,
        tempfile.TemporaryFile(dir=path) as spool,
    ):
        notes = amendments.Recorder(stream)
        notes.note(About, "", asdict(content.about))
        corpus = CorpusXml(padded, naming, notes, spool, losses)
        corpus.write(path)
        lexicon = LexiconXml(padded, naming, corpus.annotated, losses)
        for key, lu in padded.lus.items():
            if lexicon.is_listed(lu) or corpus.has_exemplars(key):
                opening = lexicon.unit_opening(lu, corpus.corpora(key)).encode()
                unit = b"".join([opening, *corpus.subcorpora(key), b"</lexUnit>\n"])
                (path / "lu" / f"lu{naming.lus[key].id}.xml").write_bytes(unit)
        files = {}
        for name, data in lexicon.files():
            files[name] = File(name, name, (path / name).write_bytes(data), path / name)
        frames = [files[name] for name in sorted(files) if name.startswith("frame/")]
        notes.compare(content, naming, LexiconReader().read([files["semTypes.xml"]], frames, [files["frRelation.xml"]]))
    (path / "README.txt").write_text(_readme(content), encoding="utf-8", errors="replace", newline="\n")
    return +losses


def _padded(content: Content) -> Content:
    """The XSDs demand a frame, an LU, and an FE in every frame. NLTK demands a semantic type."""
    frames = content.frames or {_PLACEHOLDER: Frame(_PLACEHOLDER, _PLACEHOLDER, definition=_WHY)}
    first = next(iter(frames))
    lu = LU(f"{first}/placeholder.x", "placeholder.x", first, "placeholder", definition=_WHY)
    with_fes = {fe.frame for fe in content.fes.values()}
    added = [FE(f"{key}/{_PLACEHOLDER}", _PLACEHOLDER, key, definition=_WHY) for key in frames if key not in with_fes]
    return replace(
        content,
        semtypes=content.semtypes or {_PLACEHOLDER: SemType(_PLACEHOLDER, _PLACEHOLDER, _WHY)},
        frames=frames,
        fes=content.fes | {fe.key: fe for fe in added},
        lus=content.lus or {lu.key: lu},
    )


def _stand_ins(content: Content, naming: Naming) -> Losses:
    renamed = [naming.frames[key].name != frame.name for key, frame in content.frames.items()]
    renamed += [naming.fes[key].name != fe.name for key, fe in content.fes.items()]
    renamed += [naming.lus[key].name != lu.name for key, lu in content.lus.items()]
    return Counter(
        {
            "names that the format forbids (changed)": sum(renamed),
            "FEs without one of Berkeley's core types (written as Peripheral)": sum(
                fe.core_type not in CORE_TYPES for fe in content.fes.values()
            ),
            "LUs without one of Berkeley's parts of speech (written as IDIO)": sum(
                not (schema.part_of_speech(lu.pos) or schema.allowed(lu.extra, "POS")) for lu in content.lus.values()
            ),
        }
    )


def _readme(content: Content) -> str:
    about = content.about
    release = re.fullmatch(rf"{BERKELEY} (\d+\.\d+)", about.release or "")
    lines = [
        f"Welcome to Release {release[1]} of the FrameNet data!" if release else None,
        f"{about.title or content.name}, exported by framelex.",
        about.language and f"Language: {about.language}",
        about.licence and f"Licence: {about.licence}",
        f"IDs from {schema.MADE_IDS} up and dates in 1970 are made up, because the format demands them.",
        f"{amendments.NAME} holds what the format cannot. framelex reads it on import; other tools do not need it.",
    ]
    return "".join(f"{line}\n" for line in lines if line)
