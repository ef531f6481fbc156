"""The windows that a carer works with a mouse."""
