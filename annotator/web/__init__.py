"""The Streamlit app: routes, pages and the rating component."""
