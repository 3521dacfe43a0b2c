// The most abstract frames of a resource: those that the most frames inherit from, use or are subframes of.
MATCH (frame:Frame {resource: $resource})<-[child:INHERITS_FROM|USES|SUBFRAME_OF]-()
RETURN frame.name AS frame, count(child) AS abstractness
ORDER BY abstractness DESC, frame LIMIT 100
