"""What to show, whatever the medium: the mark on each cell, captions, pictures and books."""
