from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framelex.errors import SourceError
from framelex.markup import Mark, parse, parse_marks, render
from tests.formats.lexicons import WORDS


def test_marks_nest_and_carry_syntax():
    text, marks = parse_marks(
        r"[[Car]{Goods} buyers]{fn:Buy/buyer.n} [sic] [left]{Act gf=Dep pt=V\ P} \{ []{Seller DNI}"
    )
    assert text == "Car buyers [sic] left {"
    assert marks == [
        Mark("Goods", (0, 3)),
        Mark("fn:Buy/buyer.n", (0, 10)),
        Mark("Act", (17, 21), "Dep", "V P"),
        Mark("Seller", None, null_instantiation="DNI"),
    ]


def test_a_repeated_label_marks_pieces():
    assert parse("[Gib]{de:Giving} [es]{Theme} [ab]{de:Giving}") == (
        "Gib es ab",
        [(0, 3), (7, 9)],
        {"Theme": [(4, 6)]},
        {},
    )


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("a [car", "character 3 .* never closed"),
        ("car]{Goods}", "no \\[ before it"),
        ("[car] {Goods}", "follows its words at once"),
        ("[car]{Goods", "follows its words at once"),
        ("[car]{ }", "no label"),
        ("[]{Seller}", "null instantiation"),
        ("[car]{Goods case=acc}", "gf= and pt="),
        ("[ []{Seller DNI}]{Goods}", "hold no words"),
        ("[" * 101, "limit of 100"),
    ],
)
def test_a_mistake_is_named(typed, message):
    with pytest.raises(SourceError, match=message):
        parse(typed)


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join), st.data())
def test_rendering_is_undone_by_parsing(text, data):
    def covered(marks):
        return {(mark._replace(span=None), at) for mark in marks for at in (range(*mark.span) if mark.span else [-1])}

    spans = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted).map(tuple)
    labels = st.sampled_from(["Buyer", "x:Y/a b.v", "A{=}\\", "주체"])
    marks = data.draw(
        st.lists(st.builds(Mark, labels, spans, st.sampled_from([None, "a b"]), st.none(), st.none()), max_size=4)
    )
    marks.append(Mark("Co agent", None, null_instantiation="CNI"))
    back, read = parse_marks(render(text, marks))
    assert (back, covered(read)) == (text, covered(marks))


@given(st.text("[]{}\\ a:=", max_size=14))
def test_anything_typed_is_read_or_refused(typed):
    with suppress(SourceError):
        text, marks = parse_marks(typed)
        assert all(0 <= mark.span[0] < mark.span[1] <= len(text) for mark in marks if mark.span)
