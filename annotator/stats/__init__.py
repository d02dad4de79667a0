"""Estimators and resampling: no database, no Streamlit, no files."""
