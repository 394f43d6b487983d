"""How much lighter can I call for a bounty?"""
