"""The application: entry point, commands, main window and preferences."""
