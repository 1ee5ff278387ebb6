import pytest

import handrank


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    path = tmp_path_factory.mktemp("review") / "hands.txt"

    def review(text, **options):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return handrank.review(path, **options)

    return review
