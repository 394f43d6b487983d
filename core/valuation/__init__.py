"""What a set of stacks is worth: the equity models, and the bounties on top of them."""
