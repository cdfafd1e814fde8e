"""Fitting MaxEnt weights that vary by the levels of factors, as a mixed model."""
