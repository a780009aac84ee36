"""The name by which environments that are already installed know ``course_tools.cli``."""

from course_tools.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
