"""The scripts that run in the reader's browser, and their link to Python.

An output is a script that needs nothing else, so it is still live in a saved notebook or a handout.
While a kernel runs, a widget with no view of its own carries values to and fro.
"""
