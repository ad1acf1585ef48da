"""One folder for each scene. Its `solvers.py` holds an independent solver for each objective.

A solver takes a row's execution trace (plain data) and its query, and returns the answer and the ids of the proof. It
imports nothing from the generators, works by another method where there is one, and asserts that the answer is unique.
"""
