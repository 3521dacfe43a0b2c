"""A new language: its first frames, the concordance of its corpus, and suggestions of frames and LUs."""
