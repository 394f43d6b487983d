"""How risk-averse does this tournament make me?"""
