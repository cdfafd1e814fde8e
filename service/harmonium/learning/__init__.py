"""Finding the grammar that fits the data."""
