"""The wire protocol. docs/protocol.md is its specification."""
