"""The words of a language that has no lexicon yet: their forms, and their likely frames."""
