import csv
import zipfile

import pytest

import framelex
from tests.editing.shop import BUY, state


def load(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(path, rows, **dialect):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def exported(lexicon, folder, table, column):
    framelex.export_sheet(lexicon, "en", folder / f"{table}.csv", tables=[table], overwrite=True)
    return {row[column]: row for row in load(folder / f"{table}.csv")}


@pytest.mark.parametrize("name", ["all.xlsx", "lus.csv", "lus.tsv"])
def test_a_sheet_that_nobody_has_edited_changes_nothing(shop, cli, tmp_path, name):
    for lu, text in (("buy.v", '=1+1, "two"\nlines\x01'), ("acquire.v", "'-007")):
        shop.set(f"{BUY}/{lu}", "definition", text)
    cli("sheet", "export", BUY, "de", "-o", tmp_path / name, *["--table=annotations", "--table=lus"] * ("all" in name))
    shop.set(f"{BUY}/buy.v", "definition", "Someone else's")

    assert "Nothing was changed" in cli("sheet", "apply", tmp_path / name).stdout
    assert "--force" in cli.error("sheet", "export", BUY, "-o", tmp_path / name)


def test_an_edited_sheet_is_one_change_with_a_conflict_for_each_row_changed_meanwhile(shop, cli, tmp_path):
    rows = exported(shop, tmp_path, "lus", "lu")
    shop.set(f"{BUY}/buy.v", "definition", "Theirs")
    shop.set("en:Getting/get.v", "status", "Checked")
    before = state(shop)
    rows["buy.v"] |= {"definition": "Mine", "status": "Mine too"}
    rows["get.v"] |= {"definition": "to receive", "lu": "obtain.v"}
    rows["sell.v"]["delete"] = "X"
    del rows["acquire.v"]
    path = save(tmp_path / "edited.csv", [*rows.values(), {"frame": "Transfer", "lu": "hand over.v"}], delimiter=";")

    assert "1 annotation" in cli.error("sheet", "apply", path)
    assert state(shop) == before
    conflicts = cli.error("sheet", "apply", path, "--yes").splitlines()

    assert conflicts[-1].split() == ["edited.csv,", "row", "2", f"{BUY}/buy.v", "definition", "Theirs", "Mine"]
    assert [(lu.key, lu.definition, lu.status) for frame in shop.frames("en") for lu in frame.lus] == [
        (f"{BUY}/acquire.v", None, None),
        (f"{BUY}/buy.v", "Theirs", None),
        ("en:Getting/obtain.v", "to receive", "Checked"),
        ("en:Transfer/hand over.v", None, None),
    ]
    assert not framelex.apply_sheet(shop, path).change
    shop.undo()
    assert state(shop) == before


def test_annotations_are_edited_and_added_in_a_sheet(shop, tmp_path):
    rows = list(exported(shop, tmp_path, "annotations", "annotated").values())
    rows[2]["annotated"] = rows[2]["annotated"].replace(" it.", " [it]{Goods}.")
    path = save(tmp_path / "edited.csv", [*rows, {"annotated": f"[Buy]{{{BUY}}} now!"}])

    assert framelex.apply_sheet(shop, path).change.counts("added") == {"sentence": 1, "annotation": 1, "role": 1}
    again = framelex.apply_sheet(shop, path)
    assert (bool(again.change), again.conflicts) == (False, [])


def test_a_fault_in_a_sheet_names_its_row_and_changes_nothing(shop, cli, tmp_path):
    before = state(shop)
    rows = list(exported(shop, tmp_path, "fes", "stamp").values())
    rows[0]["definition"] = "Fine"
    for last, cause in (
        (rows[1] | {"fe": "Copy"}, "row 3 has the same stamp"),
        ({"frame": "Geting", "fe": "New"}, "Did you mean en:Getting"),
        ({"frame": "Getting", "fe": "New", "coreType": "Main"}, "not a coreType"),
        ({"frame": "Getting", "fe": "New", "delete": "?"}, "takes an x"),
        ({"fe": "New", "stamp": "i12"}, "not the stamp"),
    ):
        message = cli.error("sheet", "apply", save(tmp_path / "bad.csv", [*rows, last]), "--yes")
        assert f"bad.csv, row {len(rows) + 2}: " in message
        assert cause in message
    assert state(shop) == before


def test_libreoffices_own_format_is_read(shop, tmp_path):
    rows = [["resource", "frame", "lu"], ["en", "Getting", "gain.v"]]
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(tmp_path / "new.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        file.writestr("content.xml", f'<office:body><table:table table:name="lus">{table}</table:table></office:body>')

    assert framelex.apply_sheet(shop, tmp_path / "new.ods").change.counts("added") == {"LU": 1}
