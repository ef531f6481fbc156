"""The work behind the carer's windows. It runs on Qt's thread, and only while a window asks for it."""
