import re

from hypothesis import given
from hypothesis import strategies as st

from phasegate.prompts.data import cut, data, data_size

PIECES = ["</data>", "<data>", "</DATA >", "< /data", "<|im_start|>", "[INST]", "<", "/", "data>"]
hostile = st.lists(st.sampled_from([*PIECES, "\n", "\u200b", "\u202e", "\x1b", "a"])).map("".join)


@given(hostile)
def test_text_cannot_close_its_fence_or_pose_as_a_speaker(text):
    inside = data(text).removeprefix("<data>\n").removesuffix("\n</data>")
    assert not re.search(r"(?i)<\s*/?\s*data\s*>|<\||\[INST\]|[\u200b\u202e\x1b]", inside)


def test_ordinary_log_text_is_unchanged():
    text = 'cmd /c "type a.txt" < in > out 2>&1 C:\\Users\\Zoë <Data Name="x">'
    assert data(text) == f"<data>\n{text}\n</data>"


@given(st.lists(st.text("ab\n", max_size=900), min_size=1, max_size=4), st.integers(400, 3000))
def test_cutting_keeps_instructions_and_says_what_it_did(blocks, size):
    texts = [f"before {data(block)} after" for block in blocks]
    shorter = cut(texts, size)
    assert data_size(shorter) <= size
    for text, short in zip(texts, shorter, strict=True):
        assert short.startswith("before <data>") and short.endswith("</data> after")
        assert short == text or "were cut" in short
