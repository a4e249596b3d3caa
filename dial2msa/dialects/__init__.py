"""Telling dialects apart, and measuring how far apart they lie."""
