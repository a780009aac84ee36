"""The name by which environments that are already installed know ``course_tools.stills``."""

from course_tools.stills import *  # noqa: F403
