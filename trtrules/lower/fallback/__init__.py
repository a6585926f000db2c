"""Cuts a graph into engines and the ops that are left to PyTorch."""
