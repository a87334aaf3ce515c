"""Posteriors, risk and decisions: the public model functions."""
