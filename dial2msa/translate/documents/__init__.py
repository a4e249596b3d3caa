"""Translating a document in its own format, with only the prose changed."""
