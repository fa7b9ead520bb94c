"""The plain words in which an overlap says why it exists. A later release may add others."""

LINES_CONFLICT = "these lines will conflict"
SAME_SYMBOL = "the same function or definition"
OTHER_LINES_OF_A_SYMBOL = "the same function or definition, in lines that merge"
SAME_FILE = "the same file"
OTHER_PARTS_OF_A_FILE = "different parts of the same file"
COVERED_FILE = "a file within the other side's directory or glob"
ROLLED_UP = "the same file or directory, with too many changes to compare"
SAME_DIRECTORY = "the same directory"
NEIGHBOURING_FILES = "different files in the same directory"
SAME_CRATE = "the same crate"
SAME_SERVICE = "the same service"
USED_SYMBOL = "one side changes a definition that the other's code uses"

BROKEN_NAME = "one side begins to use a definition that the other removes or changes"
MISSING_METHOD = "one side implements an interface to which the other adds a method"
DEFINED_TWICE = "both sides define the same name"
SAME_NUMBER = "both sides add a file with the same number"

BREAKS_AFTER_MERGE = (BROKEN_NAME, MISSING_METHOD, DEFINED_TWICE, SAME_NUMBER)
"""Git may merge such a pair cleanly, and the result is still broken."""
