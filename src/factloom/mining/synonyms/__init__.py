"""Resolver (Yates and Etzioni, 2009): which phrases name one entity, and which one relation."""
