"""Hosts turn a framework's calls into converter calls. They know no op."""

import threading

# Tracing changes PyTorch for the whole process, so conversions take turns.
ONE_AT_A_TIME = threading.RLock()
