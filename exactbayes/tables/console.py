"""Printed output without what the console added. Every line keeps its number."""

import re

_FENCE = r" *(?:```|~~~)[\w{} ]*"
_BOX_RULE = r"(?=[^\n]*(?:[-=]\+[-=]|[─━═]))[-=+|: \u2500-\u257f]{4,}"
_DECORATION = re.compile(rf"^(?:{_FENCE}|(?=[-=+|: \u2500-\u257f]+$){_BOX_RULE})$", re.M)
_BOX_BARS = re.compile("[│┃┆║]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# Before three more digits, a narrow or no-break space is part of a number.
_ODD_SPACE = re.compile(r"[^\S\n\t ](?!(?<=\d.)\d{3}(?!\d))")
_PREFIX = re.compile(r"^ *(?:#>|##)", re.M)
_NO_CONTENT = re.compile(
    r"[-=_+ ]{4,}|(?:>|>>>)(?: [^\W\d].*)?|# (?:A tibble|ℹ|\.\.\.|…).*|\[\d+ rows x \d+ columns\]"
)


def without_frames(text: str) -> str:
    """A text without colours, code fences and box rules, and with bars for upright lines."""
    text = _COLOUR.sub("", text) if "\x1b" in text else text
    if any(sign in text for sign in ("```", "~~~", "-+", "=+", "─", "━", "═")):
        return _BOX_BARS.sub("|", _DECORATION.sub("", text))
    return text


def content_lines(text: str) -> dict[int, str]:
    """The lines that may belong to the table, by their number from 0."""
    lines = enumerate(_PREFIX.sub("", _ODD_SPACE.sub(" ", text)).expandtabs().split("\n"))
    return _unwrapped(
        {n: line for n, line in lines if line.strip() and not _NO_CONTENT.fullmatch(line.strip())}
    )


def _unwrapped(lines: dict[int, str]) -> dict[int, str]:
    """R prints a wide table in blocks, each with its own header and the same row names."""
    texts = list(lines.values())
    names = [line.split(None, 1)[0] for line in texts]
    if len(names) < 4 or names[1] not in names[3:]:
        return lines
    height = names.index(names[1], 3) - 1
    starts = range(height, len(texts), height)
    margin = max(
        line.index(name) + len(name) for line, name in zip(texts[1:height], names[1:], strict=False)
    )
    if not all(
        names[start + 1 : start + height] == names[1:height]
        and not (texts[0][:margin] + texts[start][:margin]).strip()
        and texts[start].split() != texts[0].split()
        for start in starts
    ):
        return lines
    blocks = [texts[:height]]
    blocks += [[line[margin:] for line in texts[start : start + height]] for start in starts]
    widths = [max(map(len, block)) for block in blocks]
    joined = (" ".join(map(str.ljust, parts, widths)) for parts in zip(*blocks, strict=True))
    return dict(zip(lines, joined, strict=False))
