from tests.hosting.faults import run_faults


def test_games_survive_the_death_of_each_process(tmp_path):
    counts = run_faults(tmp_path, games=4, faults=5, seed=1)
    assert counts["games still running at the last fault"] > 0
    assert counts["reconnections"] > 0 and counts["acknowledged moves"] > 0
