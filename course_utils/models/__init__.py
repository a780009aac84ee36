"""One file a system: numbers only, no drawing."""
