"""The one path by which text from logs reaches a prompt, and the way such text is cut to fit."""

import re
import unicodedata
from collections.abc import Sequence

CHARS_PER_TOKEN = 4
BLOCK = re.compile(r"<data>\n(.*?)\n</data>", re.DOTALL)
CUT = "[{} more characters were cut to fit. Do not take their absence as evidence.]"

# Our own fence, and the markers by which chat templates tell one speaker from the next.
MARKER = re.compile(
    r"[<\uff1c\ufe64](?=[\s/\\]{0,20}(?:data|system|user|assistant|developer|think|s|sys"
    r"|tool_\w+|(?:start|end)_of_turn)\s{0,20}[>\uff1e\ufe65]|\s{0,20}/\s{0,20}data\b|[|\uff5c])"
    r"|\[(?=/?(?:INST|SYSTEM_PROMPT|TOOL_CALLS|TOOL_RESULTS)\])",
    re.IGNORECASE,
)
UNUSUAL = re.compile(r"[^\t\n -~]")
INVISIBLE = {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"}


def tokens(text: str) -> int:
    """An estimate that needs no tokenizer, since every model has its own."""
    return -(-len(text) // CHARS_PER_TOKEN)


def inert(text: str) -> str:
    """The text with invisible characters spelled out, and fence and role markers broken."""
    return MARKER.sub(r"\g<0>~", UNUSUAL.sub(_visible, text.replace("\r\n", "\n")))


def data(text: object) -> str:
    """Fence untrusted text, which can then neither close the fence nor pose as a speaker."""
    return f"<data>\n{inert(str(text)).strip()}\n</data>"


def data_size(texts: Sequence[str]) -> int:
    return sum(len(block) for text in texts for block in BLOCK.findall(text))


def cut(texts: Sequence[str], size: int) -> list[str]:
    """The texts with their data blocks cut to `size` characters in all, each cut saying so.

    The longest blocks give way first and lose their ends, where the least telling lines are.
    Nothing outside a block is touched, and no block shrinks below its notice.
    """
    lengths = sorted(len(block) for text in texts for block in BLOCK.findall(text))
    for n, length in enumerate(lengths):
        share = size // (len(lengths) - n)
        if length > share:
            return [_capped(text, share) for text in texts]
        size -= length
    return list(texts)


def _capped(text: str, most: int) -> str:
    def shorten(match: re.Match[str]) -> str:
        block = match[1]
        notice = len(CUT.format(len(block))) + 1
        if len(block) <= max(most, notice):
            return match[0]
        kept = block[: max(0, most - notice)]
        if kept.rfind("\n") > len(kept) // 2:
            kept = kept[: kept.rfind("\n")]
        return f"<data>\n{kept}\n{CUT.format(len(block) - len(kept))}\n</data>"

    return BLOCK.sub(shorten, text)


def _visible(match: re.Match[str]) -> str:
    char = match[0]
    return ascii(char)[1:-1] if unicodedata.category(char) in INVISIBLE else char
