def test_the_migrations_match_the_models(canfield):
    assert "No changes detected" in canfield.command("makemigrations", "--check", "--dry-run").stdout
