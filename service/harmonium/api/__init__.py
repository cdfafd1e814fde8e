"""Requests and answers: schemas, the table of operations, and the Flask app."""
