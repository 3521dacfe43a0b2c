"""Find a lemma in the sentences of some resources, through an index of their words that is kept in the cache."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import batched
from typing import Any, NamedTuple

import orjson

from framelex import folders, progress
from framelex.cypher import Row
from framelex.cypher.driver import Database, Transaction
from framelex.embeddings import Occurrence
from framelex.embeddings.cache import content_key
from framelex.models.frames.data import Entry, Inventory
from framelex.models.frames.matching import SEPARABLE, Matcher, joined
from framelex.models.language.vocabulary import LIKELY, SURE, Reading, Vocabulary, readings
from framelex.models.words import fold, words

# A new sentence has only its own block of IDs indexed again.
BLOCK = 20_000
_INDEX_FORMAT = 1
_SENTENCES_AT_ONCE = 500


class Query(NamedTuple):
    lemma: str
    pos: str | None = None


class Hit(NamedTuple):
    sentence: Row
    occurrence: Occurrence
    strength: float
    """How surely its words are a form of the lemma."""

    def annotated(self) -> list[str]:
        """The keys of the LUs whose targets these words are, or are a part of."""
        first = self.occurrence.spans[0][0]
        return sorted(
            key
            for key, starts, ends in self.sentence["annotations"]
            if any(start <= first < end for start, end in zip(starts, ends, strict=True))
        )


class Corpus:
    """The sentences as they were when it was made. `lexicon` names the resource whose annotations show more forms."""

    def __init__(self, database: Database, resources: list[str], language: str, lexicon: str | None) -> None:
        self._database, self.language, self._lexicon = database, language, lexicon
        self._sentences: dict[str, list[int]] = {}
        forms: dict[str, list[Reading]] = {}

        def read(transaction: Transaction) -> list[dict[str, Any]]:
            blocks = transaction.stream("language/blocks", resources=resources, size=BLOCK)
            return [self._index(**block) for block in blocks]

        for index in database.reading(read) if resources else ():
            for form, (some, ids) in index.items():
                self._sentences.setdefault(form, []).extend(ids)
                known = forms.setdefault(form, [])
                known += [reading for one in some if (reading := Reading(*one)) not in known]
        self.vocabulary = Vocabulary(forms)

    def __bool__(self) -> bool:
        return bool(self._sentences)

    def lemmas(self) -> Counter[Reading]:
        """In how many sentences the forms of each lemma stand."""
        counts = Counter[Reading]()
        for form, some in self.vocabulary.forms.items():
            if any(map(str.isalpha, form)):
                counts[some[0]] += len(self._sentences[form])
        return counts

    def count(self, query: Query) -> int:
        """About how many sentences have the lemma."""
        return sum(strength >= LIKELY for strength in _Search(self, query, ()).candidates.values())

    def occurrences(self, query: Query) -> Iterator[Hit]:
        """In the order of the corpus."""
        (search,) = self._searches([query])
        ids = sorted(id_ for id_, strength in search.candidates.items() if strength >= LIKELY)
        for some in batched(ids, _SENTENCES_AT_ONCE):
            for sentence in self._database.read("language/sentences", ids=some):
                yield from (hit for hit in search.hits(sentence) if hit.strength >= LIKELY)

    def samples(self, queries: Sequence[Query], size: int) -> list[list[Hit]]:
        """For each lemma, occurrences from all over the corpus. Where the sure forms are too few, guesses follow."""
        searches = self._searches(queries)
        chosen = [_sample(search.candidates, size) for search in searches]
        ids = sorted({id_ for some in chosen for id_ in some})
        sentences = {row["id"]: row for row in self._database.read("language/sentences", ids=ids)}
        found = []
        for search, some in zip(searches, chosen, strict=True):
            hits = {hit.occurrence: hit for id_ in some if id_ in sentences for hit in search.hits(sentences[id_])}
            found.append(sorted(hits.values(), key=lambda hit: -hit.strength)[:size])
        return found

    def having(self, form: str) -> list[int]:
        """The IDs of the sentences with this form."""
        return self._sentences.get(form, [])

    def _searches(self, queries: Sequence[Query]) -> list[_Search]:
        shown: dict[str, list[str]] = {}
        if self._lexicon:
            rows = self._database.read("language/forms", resource=self._lexicon, lemmas=[one.lemma for one in queries])
            shown = {row["lemma"]: row["forms"] for row in rows}
        return [_Search(self, query, shown.get(query.lemma, ())) for query in queries]

    def _index(self, resource: str, block: int, ids: list[int], texts: list[str]) -> dict[str, Any]:
        """Each form of a block, with its readings and its sentences."""
        path = folders.cache() / "words" / f"{content_key([self._database.uri, resource, block]).hex()}.json"
        mark = content_key([_INDEX_FORMAT, self.language, ids, texts]).hex()
        with suppress(OSError, ValueError):
            stored, index = orjson.loads(path.read_bytes())
            if stored == mark:
                return dict(index)
        spellings: dict[str, set[str]] = {}
        sentences: dict[str, dict[int, None]] = {}
        with progress.bar(f"Indexing {resource}", len(ids), " sentences") as bar:
            for id_, text in zip(ids, texts, strict=True):
                for start, end in words(text):
                    form = fold(written := text[start:end])
                    spellings.setdefault(form, set()).add(written)
                    sentences.setdefault(form, {})[id_] = None
                bar.update(1)
        index = {form: (readings(spellings[form], self.language), list(own)) for form, own in sentences.items()}
        path.parent.mkdir(parents=True, exist_ok=True)
        with folders.replacing(path) as draft:
            draft.write_bytes(orjson.dumps([mark, index], default=tuple))
        return index


class _Search:
    def __init__(self, corpus: Corpus, query: Query, shown: Iterable[str]) -> None:
        self._corpus = corpus
        lemma = fold(query.lemma)
        parts = [lemma[start:end] for start, end in words(lemma)]
        forms = {part: corpus.vocabulary.of(part) for part in parts}
        if len(parts) == 1:
            forms[parts[0]] |= {fold(form): SURE for form in shown if len(words(form)) == 1}
        self.candidates = self._with_all([forms[part] for part in parts])
        """The sentences that have all its words, each with the strength of the weakest."""
        if corpus.language in SEPARABLE and len(parts) == 1:
            for cut in range(2, len(lemma) - 2):
                if corpus.having(lemma[:cut]):
                    verb = {form: one for form, one in corpus.vocabulary.of(lemma[cut:]).items() if one == SURE}
                    # The prefix also stands as a preposition, so these come after the verb in one piece.
                    split = self._with_all([{lemma[:cut]: 0.9}, verb])
                    self.candidates = split | self.candidates
        self._strengths = {form: strength for some in forms.values() for form, strength in some.items()}
        lemmas: dict[str, list[str]] = {}
        for part, some in forms.items():
            for form in some:
                lemmas.setdefault(form, []).append(part)
        entry = Entry(query.lemma, query.lemma, query.pos, 0, None)
        self._matcher = Matcher(Inventory("", corpus.language, [], [entry], [], []), lemmas)

    def hits(self, sentence: Row) -> Iterator[Hit]:
        text = sentence["text"]
        spans = words(text)
        for match in self._matcher.matches(text, spans):
            strength = min(self._strengths.get(fold(text[slice(*spans[at])]), SURE) for at in match.at)
            yield Hit(sentence, joined(text, spans, match.at), strength)

    def _with_all(self, parts: list[dict[str, float]]) -> dict[int, float]:
        found = [
            {id_: forms[form] for form in sorted(forms, key=forms.__getitem__) for id_ in self._corpus.having(form)}
            for forms in parts
        ]
        shared = set.intersection(*map(set, found)) if found else set()
        return {id_: min(some[id_] for some in found) for id_ in shared}


def _sample(candidates: Mapping[int, float], size: int) -> list[int]:
    ids = sorted(candidates)
    sure = [id_ for id_ in ids if candidates[id_] == SURE]
    if len(sure) >= size:
        return [sure[at * len(sure) // size] for at in range(size)]
    return sorted(ids, key=lambda id_: -candidates[id_])[:size]
