import numpy as np
import pytest

from wordtide import InputError
from wordtide.models import load_model, save_model


def test_saving_again_keeps_the_users_own_files(tmp_path):
    save_model(tmp_path / "m", "drift", 1, {"run": 1}, {"a": np.zeros(2)})
    (tmp_path / "m" / "notes.txt").write_text("mine")
    save_model(tmp_path / "m", "drift", 1, {"run": 2}, {"a": np.ones(2)})
    stored = load_model(tmp_path / "m", "drift", 1)
    assert (stored.meta, stored.arrays["a"].tolist()) == ({"run": 2}, [1, 1])
    assert (tmp_path / "m" / "notes.txt").read_text() == "mine"


def test_saving_over_linked_files_leaves_their_targets_alone(tmp_path):
    save_model(tmp_path / "first", "drift", 1, {"run": 1}, {"a": np.zeros(1)})
    (tmp_path / "linked").mkdir()
    for file in (tmp_path / "first").iterdir():
        (tmp_path / "linked" / file.name).symlink_to(file)
    save_model(tmp_path / "linked", "drift", 1, {"run": 2}, {"a": np.ones(1)})
    stored = [load_model(tmp_path / name, "drift", 1) for name in ("first", "linked")]
    assert [(each.meta["run"], each.arrays["a"][0]) for each in stored] == [(1, 0), (2, 1)]


def test_other_folders_kinds_and_versions_are_refused(tmp_path):
    save_model(tmp_path / "m", "drift", 2, {}, {})
    with pytest.raises(InputError, match="holds something else"):
        save_model(tmp_path, "drift", 1, {}, {})
    with pytest.raises(InputError, match="holds a drift model"):
        save_model(tmp_path / "m", "loans", 1, {}, {})
    with pytest.raises(InputError, match="format 2"):
        load_model(tmp_path / "m", "drift", 1)


def test_a_pickle_is_never_loaded(tmp_path):
    save_model(tmp_path / "m", "drift", 1, {}, {})
    np.savez(tmp_path / "m" / "arrays.npz", a=np.array([{}], dtype=object))
    with pytest.raises(ValueError, match="allow_pickle"):
        load_model(tmp_path / "m", "drift", 1).arrays["a"]


def test_a_bundled_model_is_read_in_place_and_never_written_to(tmp_path, monkeypatch):
    monkeypatch.setattr("wordtide.models.BUNDLED", tmp_path)
    monkeypatch.setattr("wordtide.models._MAPS_BUNDLED", True)
    arrays = {
        "bytes": np.arange(3, dtype=np.uint8),
        "columns": np.asfortranarray(np.arange(6.0).reshape(2, 3)),
        "empty": np.zeros((0, 2)),
        "packed": np.zeros(999),
        "scalar": np.array(7),
    }
    save_model(tmp_path / "drift", "drift", 1, {}, arrays, compress=["packed"])
    stored = load_model(None, "drift", 1).arrays
    assert {name: stored[name].tolist() for name in stored} == {k: v.tolist() for k, v in arrays.items()}
    assert stored.get("missing") is None and (tmp_path / "drift/arrays.npz").stat().st_size < 2000
    assert np.shares_memory(stored["columns"], stored["columns"])
    stored["columns"][:] = 0
    assert load_model(None, "drift", 1).arrays["columns"].sum() == 15


def test_on_windows_no_file_of_a_bundled_model_stays_open(tmp_path, monkeypatch):
    monkeypatch.setattr("wordtide.models.BUNDLED", tmp_path)
    monkeypatch.setattr("wordtide.models._MAPS_BUNDLED", False)
    save_model(tmp_path / "drift", "drift", 1, {}, {"a": np.arange(3)})
    stored, file = load_model(None, "drift", 1).arrays, tmp_path / "drift/arrays.npz"
    file.write_bytes(bytes(file.stat().st_size))
    assert stored["a"].tolist() == [0, 1, 2]
