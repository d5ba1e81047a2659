"""Reading a seat's text back."""
