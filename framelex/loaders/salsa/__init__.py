"""SALSA/TIGER XML: frames and roles on the nodes of a syntax tree."""
