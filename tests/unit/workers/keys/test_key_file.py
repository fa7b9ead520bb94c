from workreg_workers.keys.local import LocalKms, create_key_file


def test_a_key_file_saved_on_windows_is_the_same_key(tmp_path):
    create_key_file(tmp_path / "plain")
    (tmp_path / "saved").write_text((tmp_path / "plain").read_text(), "utf-8-sig", newline="\r\n")

    wrapped = LocalKms(tmp_path / "plain").wrap("acme", b"secret")

    assert LocalKms(tmp_path / "saved").unwrap("acme", wrapped) == b"secret"
