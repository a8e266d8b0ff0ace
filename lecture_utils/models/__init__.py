"""Least squares, logistic regression and cross-validation. Start with textbook.py."""
