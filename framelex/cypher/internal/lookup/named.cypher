// The keys of the frames and LUs with a name, in any resource.
CALL () {
  MATCH (item:Frame {name: $name}) RETURN item
  UNION MATCH (item:LU {name: $name}) RETURN item
}
RETURN item.key AS key
ORDER BY key
