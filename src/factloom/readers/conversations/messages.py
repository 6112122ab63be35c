def message_columns(names):
    return None


def read_messages(source, names, rows):
    return iter(())
