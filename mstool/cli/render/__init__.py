"""The drawings of documents, for a terminal."""
