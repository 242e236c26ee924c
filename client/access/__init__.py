"""The access rules: who may read and write what. docs/database.md has them as a table.

Firebase and the embedded database are given the same description, in Firebase's rules language.
"""

from client.access.rooms import rules_document, rules_text

__all__ = ["rules_document", "rules_text"]
