from tests.window_fixtures import answer, document, fighting, progress_shows, sample, sample_path, window  # noqa: F401
