"""Figures with sliders. They take arrays, and know no solver."""
