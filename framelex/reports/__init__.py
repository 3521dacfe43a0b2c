"""Rows to terminal tables, spreadsheets and HTML pages."""
