"""The names that a guide's workflow can use."""

from phasegate.workflows.schema import Vocabulary

GUIDE = Vocabulary(tools=frozenset(), gates=frozenset(), outputs={})
