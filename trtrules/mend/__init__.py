"""Finds the alternatives with which a faulty engine is right."""
