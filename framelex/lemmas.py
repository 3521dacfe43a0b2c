"""A word's lemma, in the languages that simplemma knows."""

from functools import lru_cache

_CODES = {"no": "nb"}


@lru_cache(maxsize=100_000)
def lemmatise(form: str, language: str) -> str | None:
    import simplemma

    try:
        return simplemma.lemmatize(form, _CODES.get(language, language))
    except ValueError:
        return None


def lemma_of_words(words: str, language: str) -> str:
    """A word that has no lemma stays as it is. The language may have a region."""
    return " ".join(lemmatise(word, language.partition("-")[0]) or word for word in words.split())


def is_known(form: str, language: str) -> bool:
    """Whether the dictionary has the form. For any other, the lemma is a guess."""
    import simplemma

    try:
        return simplemma.is_known(form, _CODES.get(language, language))
    except ValueError:
        return False
