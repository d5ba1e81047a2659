"""What a question is, the list of them, and the Python functions that are made from them."""
