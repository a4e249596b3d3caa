"""Files, tables, stored folders, the cache, and errors that name their place."""
