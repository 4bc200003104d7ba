"""scripts/bench: measures the server's CPU per client, beside two reference servers."""
