"""Numerical tools: warps, regression, principal components and compiled loops."""
