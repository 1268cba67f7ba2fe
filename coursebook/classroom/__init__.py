"""`coursebook grade`: from a pile of handed-in files to a class's grades."""
