"""Names of people, places and brands, which stay as they are."""
