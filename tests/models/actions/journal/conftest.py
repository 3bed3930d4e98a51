from tests.window_fixtures import answer, document, fighting, sample, sample_path, window  # noqa: F401
