"""A long history and a large spreadsheet, on a lexicon that has 1.7 as fn17: `python -m benchmarks.team`.

It changes the lexicon of FRAMELEX_HOME, so give it one of its own.
"""

import csv
import tempfile
from pathlib import Path

import framelex as api
from benchmarks.measure import compare, framelex

ROWS = 10_000
# Made one by one, 100,000 changes would take most of an hour. These are copies of a real one, each about another LU.
LENGTHEN = """
MATCH (root:Lexicon) MATCH (model:Change {id: root.changes})
WITH root, model, COLLECT { MATCH (lu:LU) RETURN lu LIMIT 10000 } AS lus
UNWIND range(root.changes + 1, 100000) AS id
WITH root, model, id, lus[id % size(lus)] AS lu
CREATE (copy:Change) SET copy = properties(model), copy += {id: id, items: [lu.id], keys: [lu.key], author: 'copy'}
WITH root, max(id) AS last SET root.changes = last
"""


def edits(when: str) -> None:
    lu = "fn17:Commerce_buy/buy.v"
    for arguments in (
        ("set", lu, "definition", f"to pay for, {when}"),
        ("add", "annotation", f"[She]{{Buyer}} [bought]{{{lu}}} it {when}."),
        ("rename", "fn17:Commerce_buy", "Buying"),
        ("undo",),
        ("history", lu),
    ):
        compare(f"{' '.join(arguments[:2])}, {when}", framelex(*arguments))


def spreadsheet(folder: Path) -> None:
    framelex("sheet", "export", "fn17", "-o", folder / "lus.csv")
    with (folder / "lus.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"definition": f"{row['definition']} Checked."} for row in csv.DictReader(file)][:ROWS]
    with (folder / "lus.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    compare(f"{ROWS:,} changed rows", framelex("sheet", "apply", folder / "lus.csv", "--yes"))
    compare("undoing them", framelex("undo"))


def main() -> None:
    edits("at first")
    edits("warm")
    with api.connect() as lexicon:
        lexicon.set("fn17:Commerce_buy/buy.v", "definition", "to pay for")
        lexicon.database.writing(lambda transaction: transaction.query(LENGTHEN, {}), "lengthening the history")
    edits("after 100,000 changes")
    with tempfile.TemporaryDirectory() as folder:
        spreadsheet(Path(folder))


if __name__ == "__main__":
    main()
