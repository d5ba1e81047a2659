"""Scripts written for the `dealer` program, run as they are on our dealer."""
