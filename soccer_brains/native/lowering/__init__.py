"""Teaches numba our records, values, slots, plugs and callbacks, and compiles with them."""
