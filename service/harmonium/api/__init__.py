"""Requests and answers: schemas, and the tables of operations and frameworks."""
