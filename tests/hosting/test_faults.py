import pytest

from tests.hosting.faults import run_faults


def test_games_survive_racing_writers_and_each_fault(tmp_path):
    counts = run_faults(tmp_path, games=2, faults=8, seed=1, tournaments=1)
    assert [counts[fault] for fault in ("kills", "failovers", "restores")] == [5, 1, 1]
    assert counts["games still running at the last fault"] > 0
    assert counts["races between two different answers"] > 0
    # The number of their tables varies, since an absent player drops out until they join again.
    assert counts["tournaments"] > 0
    assert counts["reconnections"] > 0 and counts["resynchronisations"] > 0


@pytest.mark.parametrize(
    ("guard", "finding"), [("version", "racing answers"), ("log-length", "its log is cut")]
)
def test_the_run_fails_without_either_guard_of_the_commit_script(tmp_path, guard, finding):
    with pytest.raises(ExceptionGroup) as failure:
        run_faults(tmp_path, games=1, faults=1, seed=1, without_guard=guard, workers=1)
    assert failure.group_contains(AssertionError, match=finding)
