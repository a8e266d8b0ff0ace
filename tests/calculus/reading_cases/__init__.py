"""Cases for test_readings.py. In each, ; ends a line, and what follows @ is assumed."""
