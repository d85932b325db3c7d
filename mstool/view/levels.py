"""A puzzle's level in plain words, alike in a book, a picture and on a screen."""

LEVEL_WORDS = {1: "very easy", 2: "easy", 3: "medium", 4: "hard", 5: "very hard"}
