"""Why does the shortest stack win in a cash game?"""
