"""The plain form: a hand as players write it, such as `15-17 balanced, no 5M`.

`tokens` cuts a text into the words of `vocabulary`, and `folding` gathers amounts and lists. Then
`parser` joins the phrases that `phrases` lists, whose meanings are in `strength`,
`distribution` and `openings`.
"""
