"""CSV, TSV and spreadsheets of LUs, frames, FEs, relations, annotations and links."""
