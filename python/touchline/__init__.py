"""The Python side of Touchline."""
