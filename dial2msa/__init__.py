"""Translate dialectal Arabic to Modern Standard Arabic."""
