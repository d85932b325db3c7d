"""A puzzle played on a screen or by lines: the player marks cells, and nothing is revealed."""
