"""Quasimodo (Romero and others, 2019): what people take for granted when they ask why and how."""
