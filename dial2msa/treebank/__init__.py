"""Cleaning dialect treebanks, and parsing dialect with a parser trained on MSA."""
