import pytest

from models.core.markup import link_names, plain, relinked, tokens, without_secrets


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("He is kind %%to his dog%% and rich.", "He is kind and rich."),
        ("He is kind %%for now%%.", "He is kind."),
        ("One\n%%\n# Plot\n\nTwo\n%%\nThree", "One\nThree"),
        ("- a\n- %%b%%\n- c", "- a\n- c"),
        ("Known. %%Never closed\n\nand more", "Known. "),
        ("`%%in code%%`", "``"),
        ("A 50% chance; roll d%.", "A 50% chance; roll d%."),
    ],
)
def test_the_gms_passages_are_cut_out(text, public):
    assert without_secrets(text) == public


def test_links_are_named_once_and_renamed_without_their_words():
    text = "[[Ford]], [[ Ford |the Ford]], [[Mill]], [[ ]] and [one]"
    assert link_names(text) == ["Ford", "Mill"]
    assert relinked(text, str.upper) == "[[FORD]], [[ FORD |the Ford]], [[MILL]], [[ ]] and [one]"


def test_a_links_bar_does_not_end_a_cell():
    inline = [each for token in tokens("| a | b |\n|-|-|\n| [[Ford|it]] | 2 |") for each in token.children or ()]
    assert [(each.info, each.content) for each in inline[2:]] == [("Ford", "it"), ("", "2")]


def test_plain_text_has_the_words_alone():
    assert plain("# Ford\n- A **+1** sword at [[Mill|the mill]] ![map](blob-1)") == "Ford A +1 sword at the mill map"
