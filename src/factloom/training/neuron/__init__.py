"""Train NeurON and its baselines, on labelled pairs or on instances bootstrapped from unlabelled ones."""
