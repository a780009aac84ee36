"""The editions of the course, and how they reach students."""
