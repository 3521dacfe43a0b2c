"""The Frame corpus and the LU corpus of a resource (Sikos 2023, §4.3.1)."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from framelex.content import Content
from framelex.loaders.corpus_builder import CorpusBuilder
from framelex.loaders.tokens import Token, tokenise
from framelex.records import Annotation, Sentence

# The copies of a very long sentence keep only this many words on each side of their target.
_CONTEXT = 40
_PROPER = ("PROPN", "NE", "NNP", "NNPS", "NP0")
# These languages give every noun a capital, so a capital does not show a name.
_CAPITALISED_NOUNS = ("de", "lb")


@dataclass
class Corpora:
    """The same lemmatised sentences twice. A sentence stands once for each target, which is its frame in one corpus.

    With all of a sentence's targets replaced at once, dense full text would share too few words with its LU corpus,
    and the two spaces would drift apart.
    """

    frames: list[list[str]] = field(default_factory=list)
    lus: list[list[str]] = field(default_factory=list)
    members: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    examples: Counter[str] = field(default_factory=Counter)
    names: set[str] = field(default_factory=set)


def frame_token(key: str) -> str:
    """No word has a space."""
    return f"frame {key}"


def build(content: Content, *, full_text_only: bool) -> Corpora:
    """With `full_text_only`, the sentences outside documents are left out if there are annotated documents."""
    corpora = Corpora()
    language = (content.about.language or "").partition("-")[0]
    lemmatiser = CorpusBuilder(language)
    in_documents = 0
    for passage in content.passages():
        if passage.document is None and full_text_only and in_documents:
            break
        for sentence, annotations in passage.sentences:
            kept = [a for a in annotations if content.frames[content.lus[a.lu].frame].status != "dummy"]
            in_documents += len(kept) if passage.document else 0
            _add(corpora, content, sentence, kept, lemmatiser, language)
    return corpora


def _add(
    corpora: Corpora,
    content: Content,
    sentence: Sentence,
    annotations: list[Annotation],
    lemmatiser: CorpusBuilder,
    language: str,
) -> None:
    tokens = tokenise(sentence)
    forms = [sentence.text[token.start : token.end] for token in tokens]
    owners: dict[int, Annotation] = {}
    # A multi-word LU wins over an LU that is one of its words.
    for annotation in sorted(annotations, key=lambda annotation: -len(annotation.target)):
        covered = [
            at for at, t in enumerate(tokens) if any(t.start < end and start < t.end for start, end in annotation.spans)
        ]
        if not owners.keys() & covered:
            owners |= dict.fromkeys(covered, annotation)
    lemmas: list[str | None] = [
        token.lemma or lemmatiser.lemma(form) for token, form in zip(tokens, forms, strict=True)
    ]
    _join_split_verbs(tokens, lemmas, owners)
    is_name = [at not in owners and _is_name(token, forms[at], at, language) for at, token in enumerate(tokens)]
    words: list[str] = []
    targets: dict[int, str] = {}
    done = set()
    for at, lemma in enumerate(lemmas):
        if at in owners and id(owners[at]) not in done:
            done.add(id(owners[at]))
            lu = content.lus[owners[at].lu]
            targets[len(words)] = frame_token(lu.frame)
            words.append("_".join(lu.lemma.split()))
            corpora.members[frame_token(lu.frame)].add(words[-1])
            corpora.examples[lu.frame] += 1
        elif is_name[at] and not (at and is_name[at - 1]):
            end = next((later for later in range(at, len(tokens)) if not is_name[later]), len(tokens))
            name = "_".join(tokens[part].lemma or forms[part] for part in range(at, end))
            corpora.names.add(name)
            words.append(name)
        elif lemma and at not in owners and not is_name[at] and any(map(str.isalnum, lemma)):
            words.append("_".join(lemma.split()))
    for at, frame in targets.items():
        before, after = words[max(0, at - _CONTEXT) : at], words[at + 1 : at + 1 + _CONTEXT]
        corpora.frames.append([*before, frame, *after])
        corpora.lus.append([*before, words[at], *after])
    if not targets:
        corpora.frames.append(words)
        corpora.lus.append(words)


def _join_split_verbs(tokens: list[Token], lemmas: list[str | None], owners: dict[int, Annotation]) -> None:
    """German "gehört … an" becomes "angehören", by the STTS tags. An annotated one has its LU's lemma already."""
    verb = None
    for at, token in enumerate(tokens):
        if token.pos in ("VVFIN", "VVIMP"):
            verb = at
        elif token.pos == "PTKVZ" and verb is not None and not owners.keys() & {at, verb}:
            particle, stem = (lemmas[at] or "").lower(), lemmas[verb] or ""
            lemmas[verb], lemmas[at] = stem if stem.startswith(particle) else particle + stem, None


def _is_name(token: Token, form: str, position: int, language: str) -> bool:
    if token.pos:
        return token.pos in _PROPER
    if language in _CAPITALISED_NOUNS:
        from simplemma import is_known

        return form[0].isupper() and not is_known(form, language)
    return position > 0 and len(form) > 1 and form[0].isupper()
