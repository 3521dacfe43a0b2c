"""FrameNet 1.7 in framelex and in NLTK, each as a new process: `python -m benchmarks.beside_nltk DATA [--here]`.

With --here, it imports nothing, and times the look-ups on the fn17 of FRAMELEX_HOME.
"""

import sys
from contextlib import nullcontext
from pathlib import Path

from benchmarks.measure import Cost, call, compare, cost, framelex, nltk, scratch_lexicon

READ_ALL = """
frames = [(frame.name, len(frame.FE), len(frame.lexUnit)) for frame in fn.frames()]
full_text = sum(len(sentence.annotationSet) for document in fn.docs() for sentence in document.sentence)
exemplars = sum(len(sentence.annotationSet) for sentence in fn.exemplars())
"""
SENTENCES = "print([sentence.text for sentence in fn.exemplars({}='^{}$')])"
WALK = "print([(f.name, [fe.name for fe in {}], [lu.name for lu in {}]) for f in {}])"


def main(release: Path, here: bool) -> None:
    with nullcontext() if here else scratch_lexicon():
        if not here:
            compare("import 1.7", framelex("import", release, "--as", "fn17", "--lang", "en"), nltk(release, READ_ALL))
        first_frame = nltk(release, "print(fn.frame('Commerce_buy'))", times=11)
        compare("show", framelex("show", "fn17:Commerce_buy", times=11), first_frame)
        script = "import framelex; lexicon = framelex.connect(); "
        compare(
            "a frame from Python",
            cost(sys.executable, "-c", script + "lexicon.frame('fn17:Commerce_buy')", times=11),
            first_frame,
        )
        compare("search", framelex("search", "buy", times=5), nltk(release, "print(fn.lus('buy'))"))
        ours = script + WALK.format("f.fes", "f.lus", "lexicon.frames('fn17')")
        theirs = WALK.format("f.FE.values()", "f.lexUnit.values()", "fn.frames()")
        compare("walking every frame", cost(sys.executable, "-c", ours, times=3), nltk(release, theirs))
        for frame in ("Commerce_buy", "Self_motion"):
            sentences(f"of {frame}", nltk(release, SENTENCES.format("frame", frame)), f"fn17:{frame}", "")
        for role in ("Buyer", "Time"):
            sentences(f"with {role}", nltk(release, SENTENCES.format("fe", role)), "fn17", role)


def sentences(which: str, theirs: Cost, key: str, pattern: str) -> None:
    compare(f"the sentences {which}", framelex("examples", key, "--pattern", pattern, "--format=csv", times=7), theirs)
    compare("the same, as a call", call(f"lexicon.examples({key!r}, pattern={pattern!r})", times=7), theirs)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve() / "framenet_v17", "--here" in sys.argv)
