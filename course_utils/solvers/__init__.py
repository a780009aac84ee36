"""From equations of motion to motion."""
