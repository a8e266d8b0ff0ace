"""The kinds of exercise, and how each judges an answer."""
