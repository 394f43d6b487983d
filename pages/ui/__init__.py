"""What the pages share. It is a subfolder because Streamlit takes any module directly in `pages/` for a page."""
