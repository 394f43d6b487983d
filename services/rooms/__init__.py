"""Classroom rooms: their rules, and where they are kept. Nothing here imports Streamlit."""
