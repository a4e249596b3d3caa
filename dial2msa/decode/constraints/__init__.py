"""Spans whose MSA is fixed before the search: the user's terms, quantities and names."""
