"""One folder for each tool, named as its URL.

`settings.py` is what a link stores. `report.py` has the question and the answer, and `views.py` the tabs; neither calls
Streamlit. `controls.py` has the inputs, and puts the tool together.
"""
