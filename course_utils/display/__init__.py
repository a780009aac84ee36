"""Pictures of motion. Everything here takes arrays and knows no solver."""
