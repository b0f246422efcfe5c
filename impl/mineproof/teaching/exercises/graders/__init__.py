"""A grader for each exercise, and the cases that it draws from the seed."""
