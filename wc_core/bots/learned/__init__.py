"""What `champion` has learned, and how it reads a position. Training uses the same code, on many races at once.

Arrays have the race first. Seats count from the starter, and horses from 0.
"""
