"""Arabic text: normalising, tokenising, spelling and transliteration."""
