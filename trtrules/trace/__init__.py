"""Exports a model on every path of its shape range, and verifies the graphs against it."""
