"""What the models have proposed and nobody has decided on, with the evidence that a person needs."""

from framelex import markup
from framelex.cypher import Row, Rows
from framelex.cypher.driver import Transaction
from framelex.errors import FramelexError
from framelex.lemmas import lemma_of_words
from framelex.lexicon import lookup
from framelex.records import LINK_KINDS, marked

KINDS = {"link": "Frame", "role": "FE", "translation": "LU", "paraphrase": None, "annotation": None}
DECISIONS = ("accept", "reject", "skip", *LINK_KINDS[1:])
COLUMNS = ["kind", "item", "proposal", "score", "measures", "itemEvidence", "proposalEvidence", "stamp"]
_DEFINITION = 300


def pending(
    transaction: Transaction,
    resource: str | None,
    other: str | None,
    kinds: list[str],
    least: float,
    top: int,
    limit: int | None,
) -> Rows:
    """Kind by kind, and within a kind the surest first. `limit` holds for each."""
    for name in filter(None, (resource, other)):
        lookup.resource(transaction, name)
    if unknown := [kind for kind in kinds if kind not in KINDS]:
        raise FramelexError(f'"{unknown[0]}" is not a kind of proposal. Choose from {", ".join(KINDS)}.')
    filters = {"resource": resource, "other": other, "least": least, "top": top, "limit": limit or 2**31}
    found: list[Row] = []
    for kind in kinds or KINDS:
        query = "candidates" if KINDS[kind] else "paraphrases" if kind == "paraphrase" else "predictions"
        found += transaction.run(f"review/{query}", labels=[KINDS[kind]], **filters)
    ids = list({row[end] for row in found for end in ("start", "end")})
    evidence = {row["id"]: _evidence(row) for row in transaction.run("review/evidence", ids=ids)}
    rows = [
        row
        | {
            "proposal": _typed(row) if row["kind"] == "annotation" else row["proposal"],
            "measures": ", ".join(_measure(name, value) for name, value in sorted(row["measures"].items()) if value),
            "itemEvidence": evidence.get(row["start"], row.get("text")),
            "proposalEvidence": evidence[row["end"]],
            "stamp": f"{row['kind']}-{row['start']}-{row['end']}",
        }
        for row in found
    ]
    return Rows(COLUMNS, [{name: row[name] for name in COLUMNS} for row in rows])


def _typed(row: Row) -> str:
    """The annotation that accepting it would add. Where the frame has no LU for the word, the lemma names a new one."""
    key, form = row["proposal"], row["item"]
    lemma = lemma_of_words(form, row["language"])
    for frame, lus in row["homes"][:1]:
        known = (lu for wanted in (lemma, form) for own, lu in lus if (own or "").casefold() == wanted.casefold())
        key = next(known, f"{frame}/{lemma}")
    return markup.render(row["text"], [markup.Mark(key, span) for span in zip(row["starts"], row["ends"], strict=True)])


def _evidence(row: Row) -> str:
    definition = (row["definition"] or "").partition("\n")[0]
    lines = [definition[:_DEFINITION] + "…" * (len(definition) > _DEFINITION)]
    lists = {"Core FEs": row["core"], "LUs": row["lus"], "Fillers": row["fillers"]}
    lines += [f"{name}: {', '.join(values)}" for name, values in lists.items() if values]
    lines += [marked(text, zip(*bounds, strict=True)).strip() for text, *bounds in row["examples"]]
    return "\n".join(filter(None, lines))


def _measure(name: str, value: object) -> str:
    shown = (
        "; ".join(map(str, value)) if isinstance(value, list) else f"{value:.2f}" if isinstance(value, float) else value
    )
    return f"{name} {shown}"
