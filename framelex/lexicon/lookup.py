"""Find resources and items by key or by words, and say what was meant where there is none."""

from collections.abc import Collection

from framelex import cypher
from framelex.cypher import Row, Rows
from framelex.cypher.driver import Database, Transaction
from framelex.errors import FramelexError, NotFoundError, did_you_mean, nearest
from framelex.lexicon.items import FE, LU, Frame, Item, load_frames
from framelex.lexicon.properties import search_words
from framelex.records import clean_name
from framelex.spelling import loose

MAX_SEARCH_WORDS = 100
_KINDS = {Item: "frame, FE or LU", Frame: "frame", FE: "FE", LU: "LU"}


def resources(transaction: Transaction) -> dict[str, Row]:
    return {row["resource"]["key"]: row["resource"] for row in transaction.run("lookup/resources")}


def resource(transaction: Transaction, name: str) -> Row:
    known = resources(transaction)
    if name not in known:
        listed = f"It has {', '.join(known)}." if known else "It is empty: start with `framelex import`."
        raise NotFoundError(f'The lexicon has no resource "{name}".{did_you_mean(nearest(name, known), listed)}')
    return known[name]


def size(transaction: Transaction, name: str) -> Row:
    """A resource's row of @resources."""
    resource(transaction, name)
    return next(row for row in transaction.run("@resources") if row["resource"] == name)


def frame_keys(transaction: Transaction, name: str) -> list[str]:
    resource(transaction, name)
    return [row["key"] for row in transaction.run("lookup/frame_keys", resource=name)]


def frame_key(transaction: Transaction, key: str) -> str:
    key = clean_name(key)
    if {"key": key} not in transaction.run("lookup/frame_of", key=key):
        raise no_frame(transaction, key)
    return key


def item(database: Database, key: str, kind: type[Item] = Item) -> Item:
    key = clean_name(key)
    # A key splits at the first slash, unless the frame's own name has one.
    frames = load_frames(database, [key.partition("/")[0]])
    frames = frames or load_frames(database, [row["key"] for row in database.read("lookup/frame_of", key=key)])
    members = [member for frame in frames for member in (frame, *frame.fes, *frame.lus) if isinstance(member, kind)]
    for member in members:
        if member.key == key:
            return member
    if frames:
        name = key.partition("/")[2]
        near = nearest(name, [member.name for member in members])
        what = _KINDS[kind].replace("frame, ", "")
        if not name or kind is Frame:
            raise NotFoundError(f"{key} is not the key of {'a' if kind is Frame else 'an'} {what}.")
        raise NotFoundError(f'{frames[0].key} has no {what} "{name}".{did_you_mean(near)}')
    raise database.reading(lambda transaction: no_frame(transaction, key))


def role_named(frame: str, names: Collection[str], written: str) -> str:
    """The name of a frame's FE, which may be typed in any letter case."""
    if found := [name for name in names if name == written] or [n for n in names if loose(n) == loose(written)]:
        return found[0]
    raise no_role(frame, names, written)


def no_role(frame: str, names: Collection[str], written: str) -> NotFoundError:
    advice = did_you_mean(nearest(written, names), f"It has {', '.join(sorted(names)) or 'none'}.")
    return NotFoundError(f'{frame} has no FE "{written}".{advice}')


def no_item(transaction: Transaction, key: str) -> NotFoundError:
    frame, _, name = key.partition("/")
    if not (rows := transaction.run("lookup/frames", keys=[frame])):
        return no_frame(transaction, key)
    names = [item[2] for item, _ in (*rows[0]["fes"], *rows[0]["lus"])]
    return NotFoundError(f'{frame} has no FE or LU "{name}".{did_you_mean(nearest(name, names))}')


def no_frame(transaction: Transaction, key: str) -> NotFoundError:
    prefix, colon, rest = key.partition(":")
    name = (rest if colon else key).partition("/")[0]
    scope = [prefix] if colon else list(resources(transaction))
    keys = [known for resource_name in scope for known in frame_keys(transaction, resource_name)]
    exact = [row["key"] for row in transaction.run("lookup/named", name=name) if row["key"].split(":")[0] in scope]
    near = nearest(name, {known.partition(":")[2] for known in keys})
    suggestions = (exact or [known for close in near for known in keys if known.partition(":")[2] == close])[:5]
    advice = did_you_mean(suggestions, "`framelex search` finds keys.")
    if colon:
        return NotFoundError(f'{prefix} has no frame "{name}".{advice}')
    return NotFoundError(f'"{key}" is not a key: one starts with its resource, as in fn17:Commerce_buy.{advice}')


def search(transaction: Transaction, text: str, resource_name: str | None, limit: int) -> Rows:
    if resource_name:
        resource(transaction, resource_name)
    words = search_words(text)
    if len(words.split()) > MAX_SEARCH_WORDS or len(words) > 10 * MAX_SEARCH_WORDS:
        raise FramelexError(f"A search takes up to {MAX_SEARCH_WORDS} words and {10 * MAX_SEARCH_WORDS:,} characters.")
    if not words:
        raise FramelexError("A search needs at least one word.")
    # Inside quotes, no word is an operator of Lucene's. A definition is indexed with its accents.
    in_name = " AND ".join(f'("{word}"^4{f" OR {word}*" if word.isalnum() else ""})' for word in words.split())
    in_definition = " AND ".join(_quoted(word) for word in clean_name(text).split() if search_words(word))
    lucene = f"words:({in_name})^3 OR definition:({in_definition})"
    parameters = {"lucene": lucene, "words": words, "resource": resource_name, "limit": limit}
    return transaction.query(cypher.text("lookup/search"), parameters)


def _quoted(word: str) -> str:
    return '"' + word.replace("\\", " ").replace('"', " ") + '"'
