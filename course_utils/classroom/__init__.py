"""Kept because environments that are already installed name ``classroom.stills``."""
