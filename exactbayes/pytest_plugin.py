"""Collects `*.audit.toml` files as tests."""
