import pytest
from click.testing import CliRunner

from roundcast.cli import main
from roundcast.errors import BadInput
from roundcast.models.parameters import Parameters
from roundcast.parameter_file import load_parameters
from tests.boxing.feed import career, profile


@pytest.fixture
def load(tmp_path):
    def from_text(text, encoding="utf-8"):
        path = tmp_path / "params.toml"
        path.write_bytes(text.encode(encoding))
        return load_parameters(path)

    return from_text


def test_the_printed_defaults_read_back_as_the_defaults(load):
    printed = CliRunner().invoke(main, ["params"]).stdout
    assert "opposition_shrinkage = 5.0" in printed
    assert load(printed) == Parameters()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_changes_only_what_it_names(load, encoding):
    text = "[boxing]\r\nopposition_shrinkage =\xa00\r\n[boxing.p4p_weights]\r\nwin_rate = 0\r\n"
    parameters = load(text, encoding)
    assert parameters.mma == Parameters().mma
    scores = profile(career("Ana", [(3, 1)]), **dict(parameters.boxing))["career"]
    assert scores["level_of_opposition"] == 75
    assert scores["p4p"] == pytest.approx((35 * 75 + 20 * 75 + 10 * (60 + 40 / 3)) / 65)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("boxing.risk_treshold = 1", "is not a parameter (did you mean 'risk_threshold'?)"),
        (
            "win_rate = 1",
            "win_rate: is not a parameter here; it belongs under [boxing.p4p_weights]",
        ),
        ("boxing.risk_threshold = '1'", 'boxing.risk_threshold: must be a number, not "1"'),
        ("boxing.risk_threshold = true", "boxing.risk_threshold: must be a number, not true"),
        ("boxing.risk_threshold = nan", "boxing.risk_threshold: must be a finite number"),
        ("boxing.p4p_weights.win_rate = -1", "win_rate: must be greater than or equal to 0"),
        ("boxing.p4p_weights.level_of_opposition = 0", "must be greater than 0"),
        ("boxing.age_activity.recency_years = [1, 2]", "one score for each of recency_years"),
        ("boxing.age_activity.recency_years = [4, 3, 2, 1]", "shortest first"),
        ("boxing.weight_cutting.neutral_percent = 13", "less than extreme_percent"),
        ("boxing = 3", "boxing: must be a table, not 3"),
        ("format_version = 2", "format_version: must be 1, not 2"),
        ("format_version = '1'", 'format_version: must be 1, not "1"'),
        ("[boxing]\nrisk_threshold = 1,5", "line 2"),
        pytest.param("a" + ".a" * 2000 + " = 1", "nested too deeply", id="deep"),
        pytest.param("#" * 70_000, "at most 64 KiB", id="large"),
    ],
)
def test_a_wrong_key_or_value_is_named(load, text, message):
    with pytest.raises(BadInput, match=r"params\.toml") as refusal:
        load(text)
    assert message in str(refusal.value)


def test_a_comment_in_another_code_page_changes_no_value_or_is_refused(load):
    assert load("# Żółć\nboxing.ranking_min_bouts = 3", "cp1250").boxing.ranking_min_bouts == 3
    with pytest.raises(BadInput, match=r"save it as UTF-8$"):
        load("# ť\n", "cp1250")


def test_a_missing_file_is_refused_and_not_taken_for_the_defaults(tmp_path):
    result = CliRunner().invoke(main, ["params", "--params", str(tmp_path / "absent.toml")])
    assert result.exit_code == 1
    assert "absent.toml: cannot read the parameter file" in result.stderr
