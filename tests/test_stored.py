"""Version 0.2.0 made the models and gave the answers that stand here, and 0.3.0 the backup and the database."""

import json
import shutil
from pathlib import Path

import pytest

import framelex
from framelex.embeddings.checkpoint import Checkpoint
from tests.conftest import other_server
from tests.frames.corpus import english

STORED = Path(__file__).parent / "stored" / "format1"
# Processors differ in the precision that they encode with.
CLOSE = 0.02


def check_schemas(model):
    text = "Zoë is trapped inside the room. My aunt is a nurse. Zoë pushed them up to the top. …she, “rose” inside!"

    rows = framelex.SchemaClassifier(model, threshold=1).classify(text)

    assert [row["schema"] for row in rows] == ["CONTAINMENT", "NONE", "VERTICALITY", "NONE"]
    assert [row["score"] for row in rows] == pytest.approx([0.9875, 0.9755, 0.7805, 0.7963], abs=CLOSE)
    assert [row["none"] for row in rows] == pytest.approx([0.344, 0.9755, 0.3901, 0.7963], abs=CLOSE)


def test_a_schema_model_of_format_1_answers_as_it_did():
    check_schemas(STORED / "schemas")


def test_a_trained_one_has_only_its_first_encoder_in_its_folder(tmp_path):
    from framelex.embeddings.encoder import Encoder

    folder = shutil.copytree(STORED / "schemas", tmp_path / "m")
    settings = json.loads((folder / "model.json").read_text())
    Encoder(Checkpoint(*settings["checkpoints"][0])).save(folder / "encoder")
    settings["about"]["epochs"], settings["checkpoints"][0][0] = 4, str(tmp_path / "gone")
    (folder / "model.json").write_text(json.dumps(settings))

    check_schemas(folder)


def test_a_frame_model_of_format_1_answers_as_it_did(lexicon):
    lexicon.add(english())
    text = "Zoë ran the firm. Zoë ran to the park. Zoë gave up."

    rows = framelex.tag(lexicon, text, "en", model=STORED / "frames", threshold=0.1)

    assert [row["frame"] for row in rows] == ["Leadership", "Self_motion", "Activity_stop"]
    assert [row["score"] for row in rows] == pytest.approx([0.9834, 0.9974, 1], abs=CLOSE)
    assert [row["detection"] for row in rows] == pytest.approx([0.989, 0.9907, 0.9914], abs=CLOSE)


def test_a_backup_of_format_1_can_be_restored_undone_and_updated(lexicon, server, tmp_path):
    framelex.restore(STORED / "lexicon.backup", server.start().uri, "neo4j", server.password)
    assert [row["kind"] for row in lexicon.history()] == ["delete", "add", "add", "set", "import"]

    lexicon.undo()
    rows = "Motion,gaan.v,reizen\nMotion,lopen.v,wandelen\nBuying,kopen.v,betalen voor\n"
    (tmp_path / "words.csv").write_text(f"frame,lu,definition\n{rows}")
    update = lexicon.update(framelex.read(tmp_path / "words.csv", name="nl"))

    assert [row["annotated"] for row in lexicon.examples("nl:Buying")] == ["[Zoë]{Buyer} ⟦koopt⟧ brood."]
    assert [lu.definition for lu in lexicon.frame("nl:Motion").lus] == ["ergens heen bewegen", "wandelen"]
    assert [row["item"] for row in update.conflicts] == ["nl:Motion/gaan.v"]


def test_a_database_of_neo4j_5_26_opens_with_the_edit_that_it_had_only_logged(tmp_path, monkeypatch):
    """Its server was killed after the last edit."""
    shutil.unpack_archive(STORED.with_name("neo4j-5.26") / "home.tar.xz", tmp_path)
    monkeypatch.setenv("FRAMELEX_HOME", str(tmp_path))
    nearest = "CALL db.index.vector.queryNodes('frame_vectors', 1, [0.9, 0.1]) YIELD node RETURN node.key AS key"

    with other_server(tmp_path), framelex.connect() as lexicon:
        assert [row["key"] for row in lexicon.search("rennen")] == ["nl:Motion/rennen.v"]
        assert list(lexicon.query(nearest)) == [{"key": "nl:Motion"}]
        assert len(lexicon.history()) == 7

        lexicon.undo()

        assert [lu.name for lu in lexicon.frame("nl:Motion").lus] == ["gaan.v", "lopen.v"]
