// Values outside the few that a property may have.
CALL () {
  MATCH (n:Frame) RETURN n, 'status' AS name, n.status AS value
  UNION ALL MATCH (n:LU) WHERE n.polarity IS NOT NULL RETURN n, 'polarity' AS name, coalesce(toLower(toStringOrNull(n.polarity)), '') AS value
  UNION ALL MATCH (n)-[link:ALIGNS_WITH]->() RETURN n, 'link kind' AS name, coalesce(link.kind, '') AS value
  UNION ALL MATCH (n)-[uses:USES]->() RETURN n, 'Using class' AS name, uses.class AS value
}
WITH * WHERE NOT value IN $allowed[name]
RETURN elementId(n) AS node,
       'the ' + name + ' "' + coalesce(toStringOrNull(value), '…') + '" is none of'
       + substring(reduce(text = '', one IN $allowed[name] | text + ', ' + one), 1) AS detail
