from tests.window_fixtures import sample_path  # noqa: F401
