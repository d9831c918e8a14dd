"""`pipsight serve`: the table in a browser, and a JSON API."""
