"""Simulated cameras, and a squad that plays through them."""
