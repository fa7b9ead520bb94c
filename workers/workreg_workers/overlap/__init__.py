"""The `overlap` role: recomputes overlaps, and tells both sides."""
