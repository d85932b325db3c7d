"""Fits the network by which the strategy `best` rates a guess."""
