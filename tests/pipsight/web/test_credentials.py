from pipsight.web.lan.credentials import open_lan


def test_the_certificate_that_is_handed_out_holds_no_private_key_and_one_that_did_is_retired(tmp_path):
    lan = open_lan(tmp_path, 8356)
    public, private = lan.certificate.read_text(), lan.private_key.read_text()
    assert "PRIVATE" not in public
    lan.certificate.write_text(public + private)
    lan.private_key.unlink()
    assert open_lan(tmp_path, 8356).key != lan.key
    assert "PRIVATE" not in lan.certificate.read_text()
    assert lan.private_key.read_text() != private
