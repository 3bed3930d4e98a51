from tests.window_fixtures import answer, document, sample, sample_path, window  # noqa: F401
