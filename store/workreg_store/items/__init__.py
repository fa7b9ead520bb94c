"""The statements that read and write items and their areas."""
