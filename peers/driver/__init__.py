"""The driver of the side-by-side benchmark."""
