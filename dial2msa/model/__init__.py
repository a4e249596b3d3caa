"""Training, storing and running a translation model."""
