"""The statements that notice a crash, a promotion or a restore of the database."""
