import pytest

from dial2msa import InputError
from dial2msa.decode.settings import Settings, read_settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_changes_only_what_it_names(tmp_path, encoding):
    path = tmp_path / "my.toml"
    path.write_bytes('# Mine\r\nOrder = 4\r\nsmoothing = "WB"\r\n'.encode(encoding))
    assert read_settings(path) == Settings(order=4, smoothing="wb")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("order = ", "not valid TOML"),
        ("ordre = 3", "unknown setting 'ordre'; use .*order"),
        ("[train]\norder = 3", "unknown setting 'train'"),
        ("order = 9", "from 1 to 6, not 9"),
        ("order = 3.0", "whole number"),
        ("order = true", "whole number"),
        ('order = "3"', "whole number"),
        ("reverse = 1", "false or true"),
        ('smoothing = ["kn"]', "kn or wb"),
    ],
)
def test_a_bad_setting_is_named_with_its_file(tmp_path, text, message):
    (path := tmp_path / "my.toml").write_text(text)
    with pytest.raises(InputError, match=rf"my\.toml.*{message}"):
        read_settings(path)
