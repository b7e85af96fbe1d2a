"""The experiments of Burgers, Franken and Kools, "Learning team strategy in a complex POMDP", played by `adaptive`."""
