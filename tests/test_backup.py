import gzip
import threading
from contextlib import contextmanager

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

import framelex
from framelex.cypher import schema
from framelex.cypher.driver import Transaction, portable, restored
from framelex.errors import ConflictError, DatabaseError, SourceError
from framelex.lexicon.backups import file
from tests.build import add_demo, resource, snapshot, values
from tests.conftest import wipe
from tests.graphs import execute, picture
from tests.pausing import paused

VALUES = [
    "datetime('2020-01-01T10:00:00.123456789Z')",
    "datetime('2020-01-01T10:00-03:30')",
    "datetime('2020-10-25T02:30+02:00[Europe/Berlin]')",
    "datetime('2020-10-25T02:30+01:00[Europe/Berlin]')",
    "datetime('1850-10-25T02:30[Europe/Berlin]')",
    "localdatetime('0900-01-01T10:00:00.000000001')",
    "[date('0001-01-01'), date('2020-02-29')]",
    "time('10:00:00.000000009-03:30')",
    "time('10:00Z')",
    "localtime('23:59:59.999999999')",
    "duration('P-1M2DT-3.000000004S')",
    "[point({x: 1, y: 2}), point({x: 3, y: 4})]",
    "point({latitude: 1, longitude: 2, height: 3})",
    "[-1.0 / 0.0, 1.0]",
    "9223372036854775807",
    "[]",
    "false",
    r"""'null {"bytes": ""}\n\u2028🙂'""",
    "$bytes",
]


@pytest.fixture(autouse=True)
def _as_shared(as_shared, monkeypatch):
    # Even a small backup then takes many transactions.
    monkeypatch.setattr(file, "BATCH_BYTES", 20_000)


@pytest.fixture
def backup(lexicon, tmp_path):
    lexicon.add(resource("fn", {"Motion": {"core": "Theme", "lus": {"go.v": ["[We]{Theme} [went]{:}."]}}}))
    lexicon.backup(tmp_path / "a.backup")
    return tmp_path / "a.backup"


def test_everything_comes_back_with_its_history_and_indexes(lexicon, cli, tmp_path):
    add_demo(lexicon, "en", "de")
    execute(lexicon, "MATCH (l:Lexicon) CREATE (l)-[:`a ``b` {x: 0.0 / 0.0}]->(n), (n)-[:E]->(n)-[:E]->(n), (:A:`b c`)")
    before = picture(lexicon)

    assert "en, de (nodes:" in cli("db", "backup", tmp_path / "é b").stdout
    wipe(lexicon)
    assert "Restored the lexicon" in cli("db", "restore", tmp_path / "é b").stdout

    assert picture(lexicon) == before
    assert values(lexicon, "MATCH (c:Change) RETURN count(c)") == [2]
    assert lexicon.search("kaufen")[0]["key"] == "de:Commerce_buy/kaufen.v"
    add_demo(lexicon, "fr")
    assert framelex.check(lexicon).passes()


def test_every_type_of_value_comes_back_equal(lexicon, tmp_path):
    written = f"[{', '.join(VALUES)}]"
    each = f"WITH {written} AS given UNWIND range(0, size(given) - 1) AS i"
    execute(lexicon, f"{each} CREATE (n:Value {{i: i, v: given[i]}})-[:E {{v: given[i]}}]->(n)", bytes=b"\0\xff")
    types = "MATCH (n:Value) RETURN valueType(n.v) ORDER BY n.i"
    before = values(lexicon, types)
    lexicon.backup(tmp_path / "a")
    wipe(lexicon)

    framelex.restore(tmp_path / "a")

    same = f"{each} MATCH (n:Value {{i: i}})-[e]->() WHERE n.v = given[i] AND e.v = given[i] RETURN i ORDER BY i"
    assert values(lexicon, same, bytes=b"\0\xff") == list(range(len(VALUES)))
    assert values(lexicon, types) == before


_plain = st.integers(-(2**63), 2**63 - 1) | st.floats() | st.text() | st.booleans()


@given(_plain | st.binary() | st.lists(_plain))
def test_a_value_survives_json(value):
    assert repr(restored(orjson.loads(orjson.dumps(portable(value))))) == repr(value)


@contextmanager
def before_the_edges(action):
    stream = Transaction.stream

    def interrupted(transaction, name, /, **parameters):
        if name == "backup/edges":
            action()
        return stream(transaction, name, **parameters)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Transaction, "stream", interrupted)
        yield


def test_an_edit_waits_for_a_backup_and_is_not_in_it(lexicon, backup):
    before = picture(lexicon)
    editor = threading.Thread(target=lexicon.remove, args=["fn"])

    with before_the_edges(lambda: (editor.start(), editor.join(0.7))):
        lexicon.backup(backup, overwrite=True)
    editor.join()

    assert not lexicon.resources()
    wipe(lexicon)
    framelex.restore(backup)
    assert picture(lexicon) == before


@pytest.mark.parametrize(
    "cypher", ["CREATE (:Note)", "MATCH (fe:FE)<-[:HAS_FE]-(f) CREATE (f)-[:E]->(:A)-[:E]->(f) DETACH DELETE fe"]
)
def test_a_backup_that_browser_has_disturbed_does_not_replace_a_sound_one(lexicon, backup, cypher):
    sound = backup.read_bytes()

    with before_the_edges(lambda: execute(lexicon, cypher)), pytest.raises(ConflictError, match="No backup was"):
        lexicon.backup(backup, overwrite=True)

    assert [path.read_bytes() for path in backup.parent.iterdir()] == [sound]


def test_nothing_is_overwritten(lexicon, backup, cli):
    before = snapshot(lexicon)

    assert "exists already" in cli.error("db", "backup", backup)
    assert "is a folder" in cli.error("db", "backup", backup.parent)
    assert "is not empty" in cli.error("db", "restore", backup)
    assert snapshot(lexicon) == before


def _inside(change):
    return lambda packed: gzip.compress(change(gzip.decompress(packed)))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda packed: b"", "not a backup"),
        (lambda packed: b"frame,lu\n", "not a backup"),
        (lambda packed: packed[:-1], "end is missing"),
        (lambda packed: packed[:-5] + bytes([packed[-5] ^ 1]) + packed[-4:], "damaged"),
        (_inside(lambda text: text.replace(b"We went", b"We wend")), "checksum is wrong"),
        (_inside(lambda text: text[: text.rindex(b"{")]), "end is missing"),
        (_inside(lambda text: text + text), "damaged"),
        (_inside(lambda text: text.replace(b'"version":1', b'"version":2')), "Upgrade framelex"),
        (_inside(lambda text: text.replace(b'"schema_version":', b'"schema_version":9')), "Upgrade framelex"),
    ],
)
def test_a_damaged_backup_is_refused_before_anything_changes(lexicon, backup, cli, damage, message):
    backup.write_bytes(damage(backup.read_bytes()))
    wipe(lexicon)

    assert message in cli.error("db", "restore", backup)
    assert snapshot(lexicon) == ([], [])


def test_no_shortened_backup_passes(backup):
    packed = backup.read_bytes()

    for size in range(0, len(packed), 7):
        backup.write_bytes(packed[:size])
        with pytest.raises(SourceError):
            file.verify(backup)


def test_a_backup_of_an_earlier_schema_is_migrated(lexicon, backup):
    execute(lexicon, "MATCH (l:Lexicon) SET l.schemaVersion = 1 WITH l MATCH (b:Baseline) DETACH DELETE b")
    assert lexicon.backup(backup, overwrite=True).schema_version == 1
    wipe(lexicon)

    framelex.restore(backup)

    assert values(lexicon, "MATCH (l:Lexicon) RETURN l.schemaVersion, EXISTS { (:Baseline) }") == [
        (schema.VERSION, True)
    ]


def test_a_restore_that_another_has_taken_over_stops(lexicon, backup):
    before = picture(lexicon)
    wipe(lexicon)

    with paused("backup/hold", "db", "restore", backup) as first:
        with pytest.raises(DatabaseError, match="is being restored"):
            framelex.connect()
        framelex.restore(backup)
        assert "Another restore has taken over" in first.communicate("\n")[1]

    assert picture(lexicon) == before
