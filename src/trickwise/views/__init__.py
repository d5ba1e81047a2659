"""Neutral reports and charts, and their forms as text, HTML, CSV and Plotly figures."""
