"""All that writes logs, handshakes and episodes."""
