"""Turns a Python `for` over a dynamic size into a loop of the graph."""
