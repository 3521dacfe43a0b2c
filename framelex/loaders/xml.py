"""XML files, parsed safely, with errors that name the file and the line."""

import re
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from lxml import etree

from framelex.errors import SourceError
from framelex.loaders.files import File
from framelex.records import SourceId, clean_name

Element = etree._Element
_SECONDS_PER_TURN = 0.0002


class Xml:
    """A parsed file. libxml2 reads no other file for it, and refuses deep nesting and entities that blow up."""

    def __init__(self, file: File, root_tag: str) -> None:
        self.file = file
        parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True, collect_ids=False)
        try:
            self.root = etree.fromstring(file.read(), parser)
        except etree.XMLSyntaxError as error:
            cause = re.sub(r"\s*, line \d+, column \d+$", "", error.msg)
            raise SourceError(f"not well-formed XML ({cause}).", file=file.place, line=error.lineno or 1) from error
        if tag(self.root) != root_tag:
            raise self.error(self.root, f"expected <{root_tag}>, found <{tag(self.root)}>.")

    def error(self, element: Element, cause: str) -> SourceError:
        return SourceError(cause, file=self.file.place, line=element.sourceline)

    def place(self, element: Element) -> str:
        return f"{self.file.name}, line {element.sourceline}"

    def name(self, element: Element, attribute: str = "name") -> str:
        """An attribute that has to be there."""
        if value := clean_name(element.get(attribute, "")):
            return value
        raise self.error(element, f"<{tag(element)}> has no {attribute}.")


def parsed(files: Iterable[File], root_tag: str) -> Iterator[Xml]:
    """lxml parses without Python's lock, so a second thread stays a few files ahead."""
    usual = sys.getswitchinterval()
    # That thread needs the lock briefly for each file, and would wait longer for it than the parsing takes.
    sys.setswitchinterval(min(usual, _SECONDS_PER_TURN))
    try:
        with ThreadPoolExecutor(1) as parser:
            yield from parser.map(lambda file: Xml(file, root_tag), files, buffersize=4)
    finally:
        sys.setswitchinterval(max(usual, sys.getswitchinterval()))


def tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return "".join(element.itertext()) if len(element) else element.text or ""


def source_id(value: str | None) -> SourceId:
    """A number where the ID is written as one, so that a query can say `sourceId: 171`."""
    if value and len(value) < 19 and value.isascii() and value.isdigit() and value[0] != "0":
        return int(value)
    return value or None


def other_attributes(element: Element, *read: str) -> dict[str, str]:
    """The attributes that the reader does not use, without those of other namespaces."""
    return {name: value for name, value in element.items() if name not in read and name[0] != "{"}
