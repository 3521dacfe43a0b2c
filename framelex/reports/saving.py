"""Rows or a page as a file, which is whole or not there."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from framelex import folders
from framelex.cypher import Rows
from framelex.errors import FramelexError
from framelex.reports import tables

SHEETS = (".xlsx", ".csv", ".tsv")
_WIDEST = 500
_WRAPPED, _TALLEST = 70, 12


def check(path: Path, suffixes: tuple[str, ...], overwrite: bool) -> None:
    """Refuse a path before the work starts."""
    if path.suffix.lower() not in suffixes:
        raise FramelexError(f"the name must end in {' or '.join(suffixes)}.", file=str(path))
    if path.exists() and not overwrite:
        raise FramelexError("this exists, so it is kept. Choose another name, or add --force.", file=str(path))
    if not path.parent.is_dir():
        raise FramelexError("there is no such folder.", file=str(path.parent))


def text(content: str, path: Path, encoding: str = "utf-8") -> None:
    with folders.replacing(path) as draft:
        draft.write_text(content, encoding)


def _lines(value: object) -> int:
    return sum(1 + len(line) // (_WRAPPED + 1) for line in str(value).splitlines())


def sheet(rows: Rows, path: Path) -> None:
    sheets({"Sheet1": rows}, path)


def sheets(
    named: Mapping[str, Rows], path: Path, as_text: bool = False, choices: Mapping[str, Sequence[str]] | None = None
) -> None:
    """With `as_text`, what people type into a workbook is never taken for a number, a date or a formula."""
    suffix = path.suffix.lower()
    if suffix != ".xlsx":
        (rows,) = named.values()
        # Without the byte-order mark, Excel garbles accents.
        text(tables.formatted(rows, suffix[1:]) + "\n", path, "utf-8-sig")
        return
    import xlsxwriter

    from framelex.loaders.tables.writer import write_cell

    options = {"in_memory": True}
    with folders.replacing(path) as draft, draft.open("wb") as file, xlsxwriter.Workbook(file, options) as workbook:
        layout = {"valign": "top", "text_wrap": True}
        texts, numbers = (workbook.add_format(layout | {"num_format": code}) for code in ("@", "0.00"))
        for name, rows in named.items():
            page = workbook.add_worksheet(name)
            for column, heading in enumerate(rows.columns if as_text else ()):
                width = min(_WRAPPED, max(len(heading) + 3, *(len(str(row[heading])) for row in rows[:500]), 10) + 1)
                is_score = any(isinstance(row[heading], float) for row in rows[:1])
                # A stamp stays on its line, since nobody reads it.
                shape = (12, None) if heading == "stamp" else (8, numbers) if is_score else (width, texts)
                page.set_column(column, column, *shape)
                if choices and heading in choices:
                    offer = {"validate": "list", "source": list(choices[heading]), "show_error": False}
                    page.data_validation(1, column, max(1, len(rows)), column, offer)
            page.write_row(0, 0, rows.columns, workbook.add_format({"bold": True}))
            for number, row in enumerate(rows, 1):
                # LibreOffice does not fit a row to its wrapped text on opening.
                if as_text and (lines := max(_lines(row[name]) for name in rows.columns if name != "stamp")) > 1:
                    page.set_row(number, 15 * min(lines, _TALLEST))
                for column, value in enumerate(row[name] for name in rows.columns):
                    if not isinstance(value, str):
                        page.write(number, column, value)
                    elif value:
                        write_cell(page, number, column, value, Counter())
            page.freeze_panes(1, 0)
            page.autofilter(0, 0, len(rows), len(rows.columns) - 1)
            if not as_text:
                page.autofit(_WIDEST)
