import pytest

from workreg_workers.keys.local import LocalKms, create_key_file


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_key_file_saved_on_windows_is_the_same_key(tmp_path, encoding):
    create_key_file(tmp_path / "plain")
    (tmp_path / "saved").write_text((tmp_path / "plain").read_text(), encoding, newline="\r\n")

    wrapped = LocalKms(tmp_path / "plain").wrap("acme", b"secret")

    assert LocalKms(tmp_path / "saved").unwrap("acme", wrapped) == b"secret"
