# Added to docker-compose.yml, this lets only encrypted connections in. docs/server.md explains it.
services:
  neo4j:
    ports:
      - "${FRAMELEX_LISTEN:-127.0.0.1}:7473:7473"
    environment:
      NEO4J_server_default__advertised__address: "${FRAMELEX_HOST:?Set FRAMELEX_HOST to the name in the certificate}"
      NEO4J_server_bolt_tls__level: REQUIRED
      NEO4J_server_https_enabled: "true"
      # Only the health check, inside the container, reaches plain HTTP.
      NEO4J_server_http_listen__address: 127.0.0.1:7474
      NEO4J_dbms_ssl_policy_bolt_enabled: "true"
      NEO4J_dbms_ssl_policy_bolt_base__directory: /ssl
      NEO4J_dbms_ssl_policy_bolt_client__auth: NONE
      NEO4J_dbms_ssl_policy_https_enabled: "true"
      NEO4J_dbms_ssl_policy_https_base__directory: /ssl
      NEO4J_dbms_ssl_policy_https_client__auth: NONE
    volumes:
      - ./certificates:/ssl:ro
