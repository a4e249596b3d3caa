"""Translating for users: the Translator, explanations, memory and documents."""
