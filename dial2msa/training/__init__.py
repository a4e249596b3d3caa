"""From pairs to the tables of a model, and tuning through the decoder."""
