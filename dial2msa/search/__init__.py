"""Beam search, best paths and posteriors, for the translator and the diacritizer."""
