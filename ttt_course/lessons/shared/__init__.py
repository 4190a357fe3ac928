"""What the checks of the lessons draw on: positions, faulty searches, and the longer checks."""
