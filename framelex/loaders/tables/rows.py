"""The rows of a table, with their cells by role."""

import re
from collections.abc import Iterator

from framelex.errors import SourceError
from framelex.loaders.tables.columns import Table
from framelex.loaders.tables.sheets import row_error
from framelex.loaders.xml import source_id
from framelex.records import SourceId, clean_name

EMPTY = {"NULL", "\\N", "#N/A", "N/A", "n/a"}
_INVISIBLE = re.compile("[\x00\u200b\ufeff\u2060]")
_KEY = re.compile(r"(\w[\w.+-]{0,63}):(\S[^/]*)(?:/(.+))?")


class Row:
    def __init__(self, table: Table, number: int, cells: list[str]) -> None:
        self.table, self.number, self._cells = table, number, cells

    @property
    def place(self) -> str:
        return f"{self.table.sheet.name}, row {self.number}"

    def error(self, cause: str) -> SourceError:
        return row_error(self.table.sheet.place, self.number, cause)

    def text(self, role: str) -> str:
        """A cell as it is written."""
        index = self.table.columns.get(role)
        cell = self._cells[index] if index is not None and index < len(self._cells) else ""
        return "" if not cell or cell.isspace() or cell.strip() in EMPTY else cell

    def name(self, role: str) -> str:
        cell = self.text(role)
        return cell and clean_name(" ".join(_INVISIBLE.sub("", cell).split()))

    def id(self, role: str) -> SourceId:
        """Programs that hold a column with gaps as floats write 12 as 12.0."""
        return source_id(re.sub(r"^([0-9]+)\.0+$", r"\1", self.name(role)))

    def prose(self, role: str) -> str | None:
        lines = [" ".join(line.split()) for line in self.text(role).splitlines()]
        return clean_name("\n".join(filter(None, lines))) or None

    def item(self, frame_role: str, member_role: str) -> tuple[str, str, str]:
        """The resource, frame and FE or LU that two cells name. Either may hold a whole key."""
        resource, frame, member = "", self.name(frame_role), self.name(member_role)
        if key := _KEY.fullmatch(frame):
            resource, frame, member = key[1], key[2], member or key[3] or ""
        if (key := _KEY.fullmatch(member)) and key[3] and frame in ("", key[2]):
            resource, frame, member = key.groups()
        return resource, frame, member

    def numbers(self, role: str) -> list[int]:
        cell = self.name(role)
        if not re.fullmatch(r"(?:[0-9]{1,9}(?:\.0+)?(?:[ ,;]+|$))*+", cell):
            raise self.error(f'{role} needs whole numbers from 0, not "{cell[:40]}".')
        return [int(number) for number in re.findall(r"([0-9]+)(?:\.0+)?", cell)]


def rows(table: Table) -> Iterator[Row]:
    found = table.sheet.rows()
    if table.header_row:
        found = table.sheet.body(found, next(cells for number, cells in found if number == table.header_row))
    return (Row(table, number, cells) for number, cells in found if cells != ["```"])
