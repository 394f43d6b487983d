"""How much bounty money is still out there?"""
