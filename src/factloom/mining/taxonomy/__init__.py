"""PATTY (Nakashole, Weikum and Suchanek, 2012): typed patterns of relations, in synsets and a taxonomy."""
