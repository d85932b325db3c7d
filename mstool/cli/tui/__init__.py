"""The full-screen game in a terminal."""
