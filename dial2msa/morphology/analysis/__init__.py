"""Segmenting and tagging dialect words with the tables that translation uses."""
