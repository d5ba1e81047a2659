"""Texts that are valid but probably not what was meant. One that would change the answer is
refused, and one that is only idle gets a warning.

A web page shows only a message's first line, so that line quotes the term and gives the likely
spelling. Texts are read at every keystroke, so each check looks only at a term and its neighbours.
"""
