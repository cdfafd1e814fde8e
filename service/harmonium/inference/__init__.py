"""What follows from a grammar and data: scores, uncertainty, comparison, experiments."""
