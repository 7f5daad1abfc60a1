import pickle

import pytest

from api.commands.language.messages import template


@pytest.fixture(scope="session")
def all_messages(shared_folder, worker_id):
    """Finding them takes seconds. The file gets its name only when it is whole."""
    path, draft = shared_folder / "messages", shared_folder / f"messages-{worker_id}"
    if not path.exists():
        draft.write_bytes(pickle.dumps(template()))
        draft.replace(path)
    return pickle.loads(path.read_bytes())
