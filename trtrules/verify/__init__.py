"""Runs new engines beside PyTorch."""
