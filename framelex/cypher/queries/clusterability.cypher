// How tight and how distinct each linked frame is in its own language (IWC, IBC, ICl), and across the two (XWC, XBC, XCl; lower is more alike).
MATCH (frame:Frame {resource: $b})-[link:ALIGNS_WITH]-(counterpart:Frame {resource: $a})
WHERE link.xbc IS NOT NULL
RETURN frame.name AS frame, counterpart.name AS counterpart, frame.examples AS examples,
       frame.iwc AS iwc, frame.ibc AS ibc, frame.icl AS icl, link.xwc AS xwc, link.xbc AS xbc, link.xcl AS xcl
ORDER BY xcl, frame
