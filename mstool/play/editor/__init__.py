"""The editor, in which a position is typed or corrected while its answer follows."""
