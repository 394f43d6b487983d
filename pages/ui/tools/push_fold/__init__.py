"""What should every seat shove and call with?"""
