"""Data and rewards in the shapes that trainers and evaluation harnesses expect, one module for each."""
