"""Which contract, lead, card or call is best."""
