"""Adding a column of translations to a user's table, and leaving all else as it was."""
