from xml.etree import ElementTree

import framelex
from framelex.reports.comparability import SECTIONS
from tests.build import add_demo

HOSTILE = "<img src=x onerror=alert(1)></script>"


def test_the_tables_say_what_the_sample_holds(aligned):
    tables = framelex.report(aligned, "en", "de").tables

    assert list(tables["link_counts"][0].values()) == ["de", "all", 20, 13, 2, 1, 2, 2]
    assert [
        (row["frame"], row["coreOnlyInFrame"], row["coreOnlyInCounterpart"]) for row in tables["core_differences"]
    ] == [
        ("Certainty", [], ["Topic"]),
        ("Taking", ["Possessor"], []),
    ]
    assert [row["frame"] for row in tables["unaligned"]] == ["Erkundigung", "Kulanz"]
    usage = sorted(row["usage"] for row in tables["links"])
    assert (tables["least_comparable"][0]["usage"], tables["most_comparable"][0]["usage"]) == (usage[0], usage[-1])
    assert "⟦" in tables["most_comparable"][0]["example"]


def test_a_report_needs_an_alignment(lexicon, cli):
    add_demo(lexicon, "en", "de")

    assert "Run: framelex align en de" in cli.error("report", "en", "de")


def test_a_report_replaces_only_a_report(aligned, cli, tmp_path):
    path = tmp_path / "page.html"
    path.write_text("my notes")

    assert "--force" in cli.error("report", "en", "de", "-o", path)
    assert path.read_text() == "my notes"
    cli("report", "en", "de", "-o", path, "--force")
    cli("report", "en", "de", "-o", path)
    assert "missing/page.html: No such file" in cli.error("report", "en", "de", "-o", tmp_path / "missing/page.html")
    assert [file.name for file in tmp_path.iterdir()] == ["page.html"]


def test_the_page_works_alone_and_text_stays_text(aligned, page, tmp_path):
    aligned.query("MATCH (f:Frame {key: 'de:Sleep'}) SET f.name = $name", name=HOSTILE, write=True)
    framelex.report(aligned, "en", "de").save(tmp_path / "page.html")
    events = []
    for event in ("request", "pageerror", "dialog"):
        page.on(event, events.append)
    page.goto((tmp_path / "page.html").as_uri())

    assert page.locator("#links circle").count() == 19
    assert page.locator("img").count() == 0
    assert page.locator("section pre").count() == page.locator("section").count() >= len(SECTIONS) // 2
    page.locator("#links th", has_text="usage").first.click()
    column = page.locator("#links th").all_inner_texts().index("usage")
    usage = [float(text) for text in page.locator(f"#links td:nth-child({column + 1})").all_inner_texts()]
    assert usage == sorted(usage)
    page.locator("#links input").fill("onerror")
    assert page.locator("#links tbody tr:visible td:first-child").all_inner_texts() == [HOSTILE]
    assert len(events) == 1

    with page.expect_download() as saving:
        page.locator("#links .save").click()
    circles = ElementTree.parse(saving.value.path()).findall("{*}circle")
    assert (saving.value.suggested_filename, len(circles)) == ("links.svg", 19)
    assert all(circle.get("fill").startswith("rgb") for circle in circles)
