"""Edits: each is made on a draft of the graph, checked, and saved with the Change that can take it back."""
