"""WebAnno TSV 3, which INCEpTION reads and writes."""
