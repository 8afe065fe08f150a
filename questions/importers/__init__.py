"""Turns the question banks of other systems into question files. Start at `conversion.py`.

A reader (`moodle/`, `canvas/`) fills in `model.py`, with the help of `text/` and `formulas/`.
Then `writer/` writes the file, and says where it would mark otherwise than at home.
"""
