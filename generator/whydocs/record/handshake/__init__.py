"""Branch handshakes: one private, rolling snapshot for each project and branch."""
