"""Dataclasses and typed dictionaries as JSON: read, written and described from their annotations.

This needs only the standard library, so the same checks and the same words serve every host.
"""
