"""What a guest program finds on its PYTHONPATH."""
