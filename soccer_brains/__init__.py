"""What a player does: world records, tracking, tactics, keepers and skills."""
