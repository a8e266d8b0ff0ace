"""Measurements of accuracy and speed. docs/accuracy-and-speed.md holds the current figures."""
