"""What every layer needs: errors, limits, checks, and numbers and text as people write them."""
