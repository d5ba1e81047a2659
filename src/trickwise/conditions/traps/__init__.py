"""Texts that are valid but probably not what was meant. They keep their meaning, and get a warning.

A web page shows only a warning's first line, so that line quotes the term and gives the likely
spelling. Texts are read at every keystroke, so each check looks only at a term and its neighbours.
"""
