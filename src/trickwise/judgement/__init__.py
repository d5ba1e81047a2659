"""How likely good players are to make each call with each hand.

`model.npz` is fitted to championship records that Richard van Haastrecht gathered from many
recorders, and that Guus Schreiber's bidstat project keeps.
"""
