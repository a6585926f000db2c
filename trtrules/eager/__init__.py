"""Runs the user's model in eager PyTorch as the reference, and undoes each run."""
