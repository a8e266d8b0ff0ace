"""The shipped data sets, and reading a table of your own."""
