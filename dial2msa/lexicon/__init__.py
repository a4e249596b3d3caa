"""Dialect-MSA dictionaries."""
