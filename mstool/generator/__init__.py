"""Searching for a board that meets the user's filters, by dealing again or by repair, and for a puzzle's
clues.
"""
