"""Explanations: what the ladder proves in bulk, found again one small step at a time and put into words."""
