"""Reading a position from a screenshot.

Every module but `reading` needs the libraries of the extra `images`.
"""
