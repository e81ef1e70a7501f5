"""`champion`'s two nets, and the features that they read. Training uses the same code, on many races at once.

Unless a docstring says otherwise, an array's first axis is the race. Seats count from the starter, and horses from 0.

The order and the scale of the features are fixed by `weights.npz`, so changing either means training again. The bare
numbers that features are divided by only bring them to a size of about 1.
"""
