"""Play by lines: a command in, an answer out."""
