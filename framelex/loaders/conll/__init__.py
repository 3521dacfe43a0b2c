"""Frames and roles in columns, with a line for each word."""
