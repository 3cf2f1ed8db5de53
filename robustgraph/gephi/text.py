"""Any text as XML, and names that stay distinct."""

import re
from collections.abc import Collection, Iterable, Sequence

# Parsers turn raw line ends and tabs in an attribute into spaces.
NEEDS_REFERENCE = re.compile('[&<>"\t\n\r\x85\u2028\u2029]')
# XML 1.0 has no way at all to hold these.
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escaped(texts: Sequence[str]) -> Sequence[str]:
    r"""Each text as an XML attribute value. A forbidden character is spelt out, as in ``\x07``."""
    together = "".join(texts)
    if FORBIDDEN.search(together):
        texts = [FORBIDDEN.sub(lambda match: ascii(match[0])[1:-1], text) for text in texts]
    if NEEDS_REFERENCE.search(together):
        texts = [NEEDS_REFERENCE.sub(lambda match: f"&#{ord(match[0])};", text) for text in texts]
    return texts


def distinct(names: Iterable[str], reserved: Collection[str] = ()) -> list[str]:
    """The names, with a suffix such as ``_2`` on any that is reserved or came before."""
    names = list(names)
    wanted = {*names, *reserved}
    copies = dict.fromkeys(reserved, 1)
    for place, name in enumerate(names):
        if name not in copies:
            copies[name] = 1
            continue
        while names[place] in wanted:
            copies[name] += 1
            names[place] = f"{name}_{copies[name]}"
        wanted.add(names[place])
    return names
