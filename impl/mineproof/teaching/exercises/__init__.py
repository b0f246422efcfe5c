"""Seven exercises, each with a starter file and a grader that answers with a counterexample.

There is one grader. `mineproof exercise` runs it, and copies it into the handout and into the
Gradescope bundle. So all that `student.py` and `autograder.py` import, however indirectly, must use
the standard library alone, and run on Python 3.10.

Grading a Python file runs it, with the rights of whoever grades.
"""
