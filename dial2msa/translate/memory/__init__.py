"""A translation memory: sentences that get the translation that the user stored for them."""
