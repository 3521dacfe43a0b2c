import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import framelex
from framelex.embeddings import Occurrence
from framelex.models.schemas import clustering, data, head, scores
from framelex.models.schemas.data import Label
from framelex.models.schemas.model import SchemaModel
from tests.build import snapshot, values, write
from tests.frames.corpus import ENGLISH
from tests.schemas.corpus import FROZEN

QUICK = [part for name, value in FROZEN.items() for part in (f"--{name}", value)]


@settings(max_examples=15)
@given(
    st.lists(st.tuples(st.integers(0, 60), st.sampled_from("AB"), st.integers(0, 25)), max_size=30), st.integers(0, 9)
)
def test_no_text_and_no_metaphor_is_on_both_sides_of_a_split(drawn, seed):
    rows = [("en", f"t {text}", Label(schema, f"m{metaphor}")) for text, schema, metaphor in drawn]
    rows += [("de", f"t  {text}", Label("A", f"own {text}")) for text in range(55, 70)]
    examples = data.examples(rows)

    for by_metaphor in (False, True):
        splits = data.splits(examples, by_metaphor, seed)
        assert sorted(one for _, test in splits for one in test) == examples == data.examples(reversed(rows))
        for train, test in splits:
            assert {one.text for one in train}.isdisjoint(one.text for one in test)
            metaphors = [{label.metaphor for one in side for label in one.labels} for side in (train, test)]
            assert not by_metaphor or metaphors[0].isdisjoint(metaphors[1])


def test_the_majority_baseline_has_the_papers_figures():
    gold = np.repeat(list("abcdefgh"), [136, 30, 605, 299, 30, 62, 466, 321])

    found = scores.averages(gold, np.full(len(gold), "c"))

    assert [round(found[name], 3) for name in ("accuracy", "weightedF1", "macroF1")] == [0.31, 0.147, 0.059]


def test_a_left_out_score_is_that_of_a_regression_without_the_sentence():
    from sklearn.kernel_ridge import KernelRidge

    vectors, members = np.random.default_rng(0).normal(size=(12, 5)), np.eye(3)[np.arange(12) % 3]
    memory, left_out = head.remember(vectors, members, np.array([0, 0, 1]))
    # Between unit vectors, exp(cos - 1) is a radial basis function.
    (first, second, third), *_ = (
        KernelRidge(head.RIDGE, kernel="rbf", gamma=0.5).fit(memory.units[1:], members[1:]).predict(memory.units[:1])
    )

    assert left_out[0] == pytest.approx([first + second + max(first, second), 2 * third], abs=1e-4)


@given(*[st.text("ab ß.,…-'“中\n", max_size=8)] * 2)
def test_evening_keeps_the_target_in_its_place(before, after):
    start = len(before) + 1

    text, ((left, right),) = data.evened(Occurrence(f"{before} Up-to {after}", ((start, start + 5),)))

    assert text[left:right] == "Up-to"


def test_only_the_first_encoder_reads_punctuation_and_always_leaves_a_callers_model_whole(model):
    loaded = SchemaModel.load(model)
    framelex.SchemaClassifier(loaded, always=True)

    read = [loaded.sentences(place, ["…she, “pushed” them!"])[0].text for place in range(len(loaded.checkpoints))]

    assert read == ["…she, “pushed” them!", "She pushed them.", "She pushed them."]
    assert [checkpoint.model for checkpoint in loaded.checkpoints] == [f"{model}/encoder", f"{model}/partner", ENGLISH]
    assert loaded.detector


def test_a_sentence_gets_one_schema_or_two_or_none(cli, model, classifier):
    text = (
        "Zoë is trapped inside the room. My aunt is a nurse.\n\nZoë pushed and shoved them, then climbed up to the top."
    )

    rows = cli.json("schemas", "classify", text, "--model", model, "--threshold", 0.1)

    assert [(row["schema"], row["rank"]) for row in rows[:2]] == [("CONTAINMENT", 1), ("NONE", 1)]
    assert {row["schema"] for row in rows[2:]} == {"FORCE", "VERTICALITY"}
    assert all(text[row["start"] : row["end"]] == row["text"] for row in rows)
    assert framelex.SchemaClassifier(model, always=True).classify("My aunt is a nurse.")[0]["schema"] != "NONE"
    assert classifier.classify(" ") == []


def test_files_standard_input_and_resources_are_classified(cli, labelled, model, tmp_path):
    table = write(tmp_path, {"a.csv": "id;Text\n1;=Zoë pushed them\n"}) / "a.csv"
    classify = ["schemas", "classify", "--model", model]

    assert ",'=Zoë pushed them,FORCE," in cli(*classify, "--file", table, "--format", "csv").stdout
    assert "FORCE" in cli(*classify, input="Zoë pushed them").stdout
    assert [row["row"] for row in cli.json(*classify, "--resource", "is", "--lang", "fr")] == [36]


def test_a_model_is_tested_only_on_what_it_has_not_seen(cli, labelled, model):
    rows = cli.json("schemas", "evaluate", "is", "--model", model)

    assert [(row["language"], row["sentences"], row["zeroShot"]) for row in rows] == [("en", 7, False), ("fr", 1, True)]
    assert (rows[0]["accuracy"], rows[0]["baseline"]) == (1, pytest.approx(3 / 7))


def test_cross_validation_gives_a_page_with_both_plots_and_writes_nothing(cli, labelled, own_cache, tmp_path, page):
    before = snapshot(labelled)
    arguments = ["schemas", "evaluate", "is", *QUICK, "--epochs", 1, "--splits", 2]

    first = cli(*arguments, "-o", tmp_path / "a.html", "--format", "json")
    again = cli(*arguments, "--format", "json")
    page.goto((tmp_path / "a.html").as_uri())

    assert first.stdout == again.stdout
    assert "Loading" not in again.stderr
    assert '"sentences": 14' in first.stdout
    assert sum(int(text) for text in page.locator(".matrix text").all_text_contents() if text.isdigit()) == 14
    assert page.locator(".stack circle").count() == 10
    assert snapshot(labelled) == before


def test_the_papers_method_trains_a_linear_head_that_is_kept(cli, labelled, tmp_path):
    train = ["schemas", "train", "is", "--method", "paper", "--encoder", ENGLISH, "--layer", 2, "--rate", 1e-3, "--all"]
    cli(*train, "--schema", "force", "--schema", "verticality", "--epochs", 6, "--save", tmp_path / "m")

    rows = framelex.SchemaClassifier(tmp_path / "m").classify("Zoë pushed them. Zoë rose up high.")

    assert [row["schema"] for row in rows if row["rank"] == 1] == ["FORCE", "VERTICALITY"]
    assert values(labelled, "MATCH (r:Run) RETURN r.command, r.method, r.examples") == [("schemas train", "paper", 20)]
    assert "--force" in cli.error(*train, "--save", tmp_path / "m")
    assert "is new to it" in cli.error("schemas", "evaluate", "is", "--model", tmp_path / "m")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["classify", "Up"], "schemas train"),
        (["train", "si"], "no resource"),
        (["train", "is", "--schema", "FORSE"], "Did you mean FORCE?"),
        (["train", "is", "--lang", "sv"], 'the language "sv"'),
        (["train", "is", "--method", "frozen", "--epochs", 2], "has no epochs"),
        (["evaluate", "is", "--model", "m", "--epochs", 2], "its own settings"),
    ],
)
def test_a_mistake_is_named_before_any_training(cli, labelled, arguments, message):
    assert message in cli.error("schemas", *arguments)


def test_triples_come_from_trees_of_either_style():
    spacy = pytest.importorskip("spacy")
    vocab = spacy.blank("en").vocab
    vocab.set_vector("fell", np.ones(2, np.float32))
    words, pos = ["He", "fell", "from", "power"], ["PRON", "VERB", "ADP", "NOUN"]
    trees = [
        spacy.tokens.Doc(vocab, words, pos=pos, heads=[1, 1, 1, 2], deps=["nsubj", "ROOT", "prep", "pobj"]),
        spacy.tokens.Doc(vocab, words, pos=pos, heads=[1, 1, 3, 1], deps=["nsubj", "ROOT", "case", "obl"]),
        spacy.tokens.Doc(vocab, words, pos=pos, heads=[1, 1, 0, 2], deps=["nsubj", "ROOT", "prep", "pobj"]),
    ]

    assert [one[:2] for one in clustering.triples(trees)] == [(at, ("fell", "from", "power")) for at in (0, 1)]


def test_a_cluster_takes_its_commonest_label():
    noise = np.random.default_rng(0).normal(size=(24, 3, 2))
    found = [clustering.Triple(at, ("", "", ""), noise[at] + 50 * (at >= 12)) for at in range(24)]

    guessed = clustering.cluster(found, [*"A" * 11, *"B" * 13], ("averaged", 2, "rbf", "kmeans"), 0)

    assert guessed == [*"A" * 12, *"B" * 12]
