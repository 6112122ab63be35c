"""`python -m factloom`."""

from factloom.cli import main

main()
