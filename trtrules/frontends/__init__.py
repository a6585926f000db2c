"""Turns what users give to each entry point into a model and options."""

import threading

ONE_AT_A_TIME = threading.RLock()
