"""The guided calibration, which needs no hands."""
