"""Train the engines that tag a sentence once for each predicate: `srl` and `rnnoie`."""
