def visit(browser, query=""):
    """Opens the game page as a browser does, and gives what its script is told."""
    browser.get(f"/{query}")
    return browser.get(f"/api/visit/{query}").json()
