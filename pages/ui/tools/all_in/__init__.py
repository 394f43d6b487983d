"""Should I push, call or fold?"""
