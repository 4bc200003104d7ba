"""scripts/bench: what a client costs the server, against two yardsticks."""
