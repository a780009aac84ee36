"""The ``dynamics-course`` command: editions, release, grading and authoring."""
