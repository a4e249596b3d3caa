"""Diacritization as translation from bare words to vowelled ones."""
