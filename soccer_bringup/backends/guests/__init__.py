"""What hosting any outside program takes, whatever its protocol."""
