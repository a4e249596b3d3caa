"""Translation options and the search among them."""
