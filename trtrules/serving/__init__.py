"""Writes models for Triton Inference Server, and runs them in its Python backend."""
