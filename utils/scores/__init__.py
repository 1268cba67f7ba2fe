"""The code behind `utils.metrics`, one file for each kind of prediction."""
