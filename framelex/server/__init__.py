"""The local Neo4j: install, start, stop."""
