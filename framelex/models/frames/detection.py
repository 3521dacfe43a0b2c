"""Learn which words are targets, from the sentences that are annotated completely and from no others."""

from collections import Counter

import numpy as np
from scipy import special

from framelex.embeddings import Matrix, Occurrence
from framelex.models.frames import calibration, curriculum
from framelex.models.frames.data import DEV, TRAIN, Corpus, fingerprint
from framelex.models.frames.matching import Matcher, covered
from framelex.models.frames.model import FrameModel, Habits
from framelex.models.frames.tagger import Embed, Tagger
from framelex.models.words import fold, words

SENTENCES = 1500
# A lemma's odds rest on its own matches and on this many usual ones.
SMOOTHING = 2

Gold = dict[str, dict[tuple[int, ...], int]]
"""For each sentence, the words of each target with its frame."""


def gold(corpus: Corpus, *parts: str, complete: bool = True) -> Gold:
    found: Gold = {}
    for example in corpus.part(*parts):
        text, spans = example.occurrence
        frame = corpus.entry(example).frame
        if (example.complete or not complete) and not corpus.inventory.frames[frame].dummy:
            found.setdefault(text, {})[covered(words(text), spans)] = frame
    return found


def samples(corpora: list[Corpus]) -> tuple[list[Occurrence], list[Occurrence]]:
    """Some targets, and the other words of their sentences."""
    targets = [example.occurrence for corpus in corpora for example in corpus.part(TRAIN) if example.complete]
    others = [occurrence for corpus in corpora for occurrence in curriculum.other_words(corpus, TRAIN)]
    texts = set(sorted({text for text, _ in targets}, key=lambda text: (fingerprint(text), text))[:SENTENCES])
    return [one for one in targets if one.text in texts], [one for one in others if one.text in texts]


def detector(targets: Matrix, others: Matrix) -> Matrix:
    if not len(targets) or not len(others):
        return np.zeros(targets.shape[1] + 1, np.float32)
    from sklearn.linear_model import LogisticRegression

    true = np.arange(len(targets) + len(others)) < len(targets)
    line = LogisticRegression(alpha=0.1, max_iter=300).fit(np.vstack([targets, others]), true)
    return np.append(line.coef_, line.intercept_).astype(np.float32)


def habits(corpora: list[Corpus]) -> dict[str, Habits]:
    found: dict[str, Habits] = {}
    for corpus in corpora:
        forms, odds = found.setdefault(corpus.inventory.language, Habits({}, {}))
        _add_forms(corpus, forms)
        matcher, matched, hit = Matcher(corpus.inventory, forms), Counter[str](), Counter[str]()
        for text, targets in gold(corpus, TRAIN).items():
            for match in matcher.matches(text, words(text)):
                lemmas = {lemma for lemma, _ in match.words}
                matched.update(lemmas)
                hit.update(lemmas if match.at in targets else ())
        usual = (hit.total() + 1) / (matched.total() + 2)
        for lemma, count in sorted(matched.items()):
            share = (hit[lemma] + SMOOTHING * usual) / (count + SMOOTHING)
            odds.setdefault(lemma, round(float(special.logit(share) - special.logit(usual)), 2))
    return found


def calibrate(model: FrameModel, corpora: list[Corpus], embed: Embed) -> None:
    for lexicon in (True, False):
        features, true = [], []
        for corpus in corpora:
            tagger, targets = Tagger(model, corpus.inventory, lexicon), gold(corpus, DEV)
            texts = list(targets)[:SENTENCES]
            for candidate in tagger.candidates(texts, embed):
                features.append(candidate.features)
                true.append(candidate.match.at in targets[texts[candidate.sentence]])
        if features:
            model.weights[tagger.kind] = calibration.fit_binary(model.weights[tagger.kind], np.array(features), true)


def _add_forms(corpus: Corpus, forms: dict[str, list[str]]) -> None:
    """A lemmatiser gives one lemma and knows some languages. The annotations give the rest."""
    pairs: Counter[tuple[str, str]] = Counter()
    for example in corpus.learnt():
        text, spans = example.occurrence
        if len(spans) == 1:
            pairs[fold(text[slice(*spans[0])]), corpus.entry(example).word[0]] += 1
    for (form, lemma), count in sorted(pairs.items()):
        # One annotation on the wrong word should not make it a form.
        plausible = count > 1 or form[:2] == lemma[:2]
        if plausible and form != lemma and words(form) == [(0, len(form))] and lemma not in forms.get(form, ()):
            forms.setdefault(form, []).append(lemma)
