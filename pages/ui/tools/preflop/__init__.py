"""When should I limp, raise, call or shove?"""
