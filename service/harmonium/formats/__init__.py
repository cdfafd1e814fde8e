"""Linguists' own files, read into tableaux and grammars and written from them."""
