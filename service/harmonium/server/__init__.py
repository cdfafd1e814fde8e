"""Serving the operations to many callers at once: access, limits, worker processes, logs and metrics."""
