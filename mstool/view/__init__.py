"""What to show, with no terminal in it: the mark on each cell, captions and pictures."""
