from tests.support.server import Server


def test_the_migrations_match_the_models(tmp_path):
    assert "No changes detected" in Server(tmp_path).command("makemigrations", "--check", "--dry-run").stdout
