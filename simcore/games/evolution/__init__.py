"""Evolution: Random Mutations, with Divergence, Variation and Plantarium."""
