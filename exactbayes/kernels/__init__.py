"""Numerical methods, one a file.

Floats only choose routes, term counts and starting points. Every truncation adds its own proven
bound to the ball's radius, so a poor choice costs time or width, and never a wrong digit.
"""
