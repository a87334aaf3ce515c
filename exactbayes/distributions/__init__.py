"""The distributions, one a file, over a small shared base."""
