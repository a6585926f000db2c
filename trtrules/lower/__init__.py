"""Applies the rules to exported graphs, which gives graphs of primitives."""
