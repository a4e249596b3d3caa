"""Reading, fetching and preparing corpora."""
