"""What options are scored by: dense and sparse features, and the price of changing a word."""
