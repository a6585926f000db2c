"""Loads, runs and stores modules. It imports nothing of the compiler."""
