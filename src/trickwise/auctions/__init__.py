"""Questions about auctions and bidding systems."""
