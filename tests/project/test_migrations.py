def test_the_migrations_match_the_models(serve):
    assert "No changes detected" in serve(start=False).command("makemigrations", "--check", "--dry-run").stdout
