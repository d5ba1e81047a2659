"""Deal files: PBN, LIN, and deals pasted as text or written by Trickwise."""
