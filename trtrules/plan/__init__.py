"""Decides what the traced graphs become: quantized or not, and with which extra engines."""
