"""Figures fit for print. Every module but `rates` loads matplotlib, so import them when needed."""
