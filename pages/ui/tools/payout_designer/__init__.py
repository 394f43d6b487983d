"""Registration has closed: what does each place pay?"""
