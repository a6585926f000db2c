"""`make gpu`: the runs behind docs/measurements.md, and their results."""
