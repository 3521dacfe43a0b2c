"""XML files that are too large to hold, parsed as safely as `Xml` parses the others."""

import re
from collections.abc import Iterator

from lxml import etree

from framelex.errors import SourceError
from framelex.loaders.files import File
from framelex.loaders.xml import Element, tag

_PROLOGUE_AND_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<![^>]*>|\]\s*>)*+<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)


def root_tag(file: File) -> str | None:
    match = _PROLOGUE_AND_ROOT.match(file.head())
    return match[1] if match else None


def elements(file: File, root: str, *tags: str) -> Iterator[Element]:
    """Each element with one of these tags, whole. It is emptied when the next one is asked for."""
    if (found := root_tag(file)) and found != root:
        raise SourceError(f"expected <{root}>, found <{found}>.", file=file.place, line=1)
    with file.open() as stream:
        parser = etree.iterparse(  # type: ignore[call-overload]  # The stubs lack "internal".
            stream,
            tag=[f"{{*}}{name}" for name in tags],
            resolve_entities="internal",
            remove_comments=True,
            remove_pis=True,
            collect_ids=False,
        )
        try:
            for _, element in parser:
                yield element
                element.clear()
        except etree.XMLSyntaxError as error:
            cause = re.sub(r"\s*, line \d+, column \d+$", "", error.msg or "it is empty")
            raise SourceError(f"not well-formed XML ({cause}).", file=file.place, line=error.lineno or 1) from error
        if parser.root is not None and tag(parser.root) != root:
            raise SourceError(f"expected <{root}>, found <{tag(parser.root)}>.", file=file.place, line=1)
