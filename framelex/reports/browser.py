"""What Neo4j Browser imports: the named queries as favourites, and a style sheet."""

import zipfile
from pathlib import Path

from framelex import cypher, folders

STYLE = Path(__file__).with_name("templates") / "framelex.grass"


def write_favourites(folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    favourites, style = folder / "framelex-favourites.zip", folder / STYLE.name
    with folders.replacing(favourites) as draft, zipfile.ZipFile(draft, "w") as archive:
        for query in cypher.named_queries():
            # Browser lists a favourite by its first line, and has room for a few words.
            needs = f" ({', '.join(query.parameters)})" if query.parameters else ""
            archive.writestr(f"framelex/{query.name}.cypher", f"// {query.name}{needs}\n{query.cypher}")
    if not style.exists():
        with folders.replacing(style) as draft:
            draft.write_bytes(STYLE.read_bytes())
    return [favourites, style]
