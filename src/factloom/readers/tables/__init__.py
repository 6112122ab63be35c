"""Tables: delimited text, workbooks and Parquet, one pair or one message a row."""
