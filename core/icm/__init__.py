"""The Independent Chip Model of Malmuth and Harville, computed exactly.

Give each player an exponential clock whose rate is their stack, and rank by ringing time: that is the same model.
A player's value is then one integral over time. `docs/models.md` has the derivation.
"""
