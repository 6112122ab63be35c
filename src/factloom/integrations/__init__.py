"""Other libraries' doors. Each module imports its library, so this one imports nothing."""
