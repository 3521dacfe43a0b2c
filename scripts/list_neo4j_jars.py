"""Write framelex/server/jars.tsv, the jars of Neo4j Community with their sizes and checksums. Needs Maven."""

import hashlib
import subprocess
import tempfile
from pathlib import Path

from framelex.server.install import BROWSER_VERSION, JAR_LIST, NEO4J_VERSION

POM = f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>framelex</groupId><artifactId>server</artifactId><version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{NEO4J_VERSION}</version>
      <!-- Only `neo4j-admin import` reads Parquet. -->
      <exclusions>
        <exclusion><groupId>blue.strategic.parquet</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId><version>{BROWSER_VERSION}</version>
    </dependency>
  </dependencies>
</project>"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "pom.xml").write_text(POM)
        options = ["-DincludeScope=runtime", "-DoutputDirectory=jars", "-Dmdep.useRepositoryLayout=true"]
        subprocess.run(["mvn", "-q", "-B", "-C", "dependency:copy-dependencies", *options], cwd=scratch, check=True)
        root = Path(scratch, "jars")
        lines = [
            f"{jar.relative_to(root).as_posix()}\t{jar.stat().st_size}\t{hashlib.sha256(jar.read_bytes()).hexdigest()}\n"
            for jar in sorted(root.rglob("*.jar"))
        ]
    JAR_LIST.write_text("".join(lines))


if __name__ == "__main__":
    main()
