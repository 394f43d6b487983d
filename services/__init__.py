"""What visitors share on one server: rooms, jobs and cached results. Nothing here imports Streamlit."""
