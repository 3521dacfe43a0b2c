"""Import, look-up, alignment and report on FrameNet 1.7, ASFALDA and Latvian: `python -m benchmarks.main_job DATA`."""

import statistics
import sys
from pathlib import Path
from timeit import repeat

from benchmarks.measure import compare, cost, framelex, nltk, scratch_lexicon
from framelex import connect, cypher

READ_ALL = """
frames = [(frame.name, len(frame.FE), len(frame.lexUnit)) for frame in fn.frames()]
full_text = sum(len(sentence.annotationSet) for document in fn.docs() for sentence in document.sentence)
exemplars = sum(len(sentence.annotationSet) for sentence in fn.exemplars())
"""


def main(data: Path) -> None:
    release = data / "framenet_v17"
    with scratch_lexicon() as scratch:
        compare("import 1.7", framelex("import", release, "--as", "fn17", "--lang", "en"), nltk(release, READ_ALL))
        compare("import ASFALDA", framelex("import", data / "asfalda", "--as", "asfalda", "--lang", "fr"))
        first_frame = nltk(release, "print(fn.frame('Commerce_buy'))", times=11)
        compare("show", framelex("show", "fn17:Commerce_buy", times=11), first_frame)
        script = "import framelex; print(framelex.connect().frame('fn17:Commerce_buy').fes)"
        compare("a frame from Python", cost(sys.executable, "-c", script, times=11), first_frame)
        compare("search", framelex("search", "buy", times=11), nltk(release, "print(fn.lus('buy'))", times=3))
        compare("align, cold cache", framelex("align", "fn17", "asfalda"))
        compare("align, warm cache", framelex("align", "fn17", "asfalda", times=3))
        compare("report", framelex("report", "fn17", "asfalda", "-o", scratch / "report.html", times=3))

        framelex("import", data / "latvian", "--as", "latvian", "--lang", "lv", "--based-on", "fn17")
        compare("align Latvian, its vectors not cached", framelex("align", "fn17", "latvian"))
        compare("align Latvian, warm cache", framelex("align", "fn17", "latvian"))
        compare("report on Latvian", framelex("report", "fn17", "latvian", "-o", scratch / "report.html", times=3))
        for command in ("examples", "valence", "neighbours"):
            compare(command, framelex(command, "fn17:Commerce_buy", times=5))
        slowest_queries()


def slowest_queries() -> None:
    given = {"a": "fn17", "b": "latvian", "resource": "fn17", "frame": "fn17:Self_motion", "lemma": "run"}
    with connect() as lexicon:

        def seconds(query: cypher.NamedQuery) -> float:
            parameters = {name: given[name] for name in query.parameters}
            return statistics.median(repeat(lambda: lexicon.query(f"@{query.name}", parameters), number=1, repeat=3))

        for time, name in sorted(((seconds(query), query.name) for query in cypher.named_queries()), reverse=True)[:3]:
            print(f"| @{name} | {time:.2f} s | | |")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
