"""Decide whether one line follows from another, by working both out exactly at random numbers.

A point at which two lines differ proves a step wrong. A rational function that is zero at random
points is almost surely zero (Schwartz and Zippel). `judge.py` is the way in.
"""
