"""scripts/loss-sim: measures the game under packet loss, and reports it as a table and a page."""
