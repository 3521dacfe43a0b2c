# A Neo4j for a team, of the version that framelex runs locally. docker-compose.tls.yml adds TLS, and
# docs/server.md explains both.
services:
  neo4j:
    image: neo4j:2026.10.2-community
    restart: unless-stopped
    stop_grace_period: 2m
    ports:
      - "${FRAMELEX_LISTEN:-127.0.0.1}:7474:7474"
      - "${FRAMELEX_LISTEN:-127.0.0.1}:7687:7687"
    environment:
      # The first password, which counts only while the volume is new.
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of at least 8 characters}"
      NEO4J_server_memory_heap_max__size: "${FRAMELEX_HEAP:-6g}"
      NEO4J_server_memory_pagecache_size: 1g
      # As on the local server, so that a member's own queries run on both.
      NEO4J_db_query_default__language: CYPHER_5
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--output-document=/dev/null", "http://127.0.0.1:7474"]
      interval: 10s
      timeout: 5s
      retries: 6
      start_period: 60s

volumes:
  data:
