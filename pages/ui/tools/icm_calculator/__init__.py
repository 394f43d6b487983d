"""What is each stack worth, and who can pressure whom?"""
