"""A file of checks for each notebook. ``check`` loads one when it is first needed."""
