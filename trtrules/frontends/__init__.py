"""Turns what users give to each entry point into a model and options."""
