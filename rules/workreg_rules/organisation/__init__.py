"""An organisation's file, and the policy that follows from it."""
