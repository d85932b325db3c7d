"""The words for each level of puzzle, which books, pictures and screens all share."""

LEVEL_WORDS = {1: "very easy", 2: "easy", 3: "medium", 4: "hard", 5: "very hard"}
