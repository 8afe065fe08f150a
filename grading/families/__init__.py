"""One module for each family of answer that the grader marks. `grading.registry` lists them."""
