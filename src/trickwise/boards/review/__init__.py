"""The play of given boards, card by card and double dummy."""
