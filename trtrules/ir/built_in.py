"""Importing this registers the built-in rules."""

from ..generated import converters, detours, rewrites

__all__ = ["converters", "detours", "rewrites"]
