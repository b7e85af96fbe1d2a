"""Our flagship team. Its roles, priority list and learning follow Burgers, Franken and Kools,
"Learning team strategy in a complex POMDP".
"""
