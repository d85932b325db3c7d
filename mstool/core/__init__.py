"""Geometry, dealing, the rules of play, and the immutable types that every layer shares."""
