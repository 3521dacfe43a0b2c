// The frames of a resource that no LU evokes, and whether they are marked as non-lexical.
MATCH (frame:Frame {resource: $resource}) WHERE NOT (frame)<-[:EVOKES]-()
RETURN frame.name AS frame, EXISTS { (frame)-[:HAS_SEMTYPE]->({name: 'Non-Lexical Frame'}) } AS nonLexical
ORDER BY nonLexical, frame
