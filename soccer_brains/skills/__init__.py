"""Skills turn an intent into a command. A robot's build chooses one of two skill sets, `kicking` or `pushing`.

The modules beside those two serve both.
"""
