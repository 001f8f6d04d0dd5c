"""Figures for papers, drawn by the same code as the views."""
