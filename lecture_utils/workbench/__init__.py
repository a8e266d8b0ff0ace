"""Lesson 09's panel: the analysis, the code that repeats it, and the widgets around them."""
