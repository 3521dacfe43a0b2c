"""Raw text as a corpus: a document for each file, with its sentences and no annotations."""

from collections.abc import Iterator

import regex

from framelex.loaders import texts
from framelex.loaders.corpus_builder import CorpusBuilder
from framelex.loaders.files import File
from framelex.loaders.formats import Options
from framelex.records import About, Record, clean_name

_DOCUMENTATION = regex.compile(r"(?i)readme|licen[cs]e|copying|changelog|notice")
_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}…][\p{Quotation_Mark}\p{Pe} ]{0,4}$")
# In wrapped text, about one line in four ends a sentence.
_WHOLE_LINES = 0.6
_LINE_END = regex.compile(r"[\r\n](?!\s*\p{Ll})")


def recognises(file: File) -> bool:
    if not file.name.lower().endswith((".txt", ".text")) or _DOCUMENTATION.fullmatch(file.stem):
        return False
    # A table or markup that no other reader has taken would make nonsense as sentences.
    lines = _first_lines(file)
    return 2 * sum("\t" in line or line[0] in "<{" for line in lines) <= len(lines)


def read(files: list[File], options: Options) -> Iterator[Record]:
    yield About()
    builder = CorpusBuilder(options.language)
    language = (options.language or "und").partition("-")[0]
    for file in files:
        document, lines = None, _first_lines(file)
        unwrapped = sum(bool(_SENTENCE_END.search(line)) for line in lines) >= _WHOLE_LINES * len(lines)
        for piece in _rejoined(texts.from_file(file, language, None, options.encoding)):
            for line in _LINE_END.split(piece.text) if unwrapped else [piece.text]:
                if text := clean_name(" ".join(line.replace("\ufeff", "").split())):
                    document = document or builder.document(file.name.rsplit(".", 1)[0])
                    builder.new_sentence(text, document=document)
            yield from builder.drain()
        if not document:
            builder.remark("file", "it has no text", file.name)
    yield from builder.drain()


def _rejoined(pieces: Iterator[texts.Piece]) -> Iterator[texts.Piece]:
    """Where sentences start with a capital, a dot before a small letter ends only an abbreviation or an ordinal."""
    held = None
    for piece in pieces:
        if held and _goes_on(held, piece):
            held = held._replace(text=held.text.ljust(piece.start - held.start) + piece.text)
            continue
        if held:
            yield held
        held = piece
    if held:
        yield held


def _goes_on(first: texts.Piece, second: texts.Piece) -> bool:
    touches = first.row == second.row and 0 <= second.start - first.start - len(first.text) <= 1
    fits = len((first.text + second.text).encode()) < texts.MAX_SENTENCE_BYTES
    return touches and fits and second.text[0].islower() and not first.text[0].islower()


def _first_lines(file: File) -> list[str]:
    return [line.strip() for line in file.head().splitlines() if line.strip()]
