"""Cut quoted mail, signatures and disclaimers from a message.

The usual libraries take a line that starts with a dash for a signature, and so lose the lists in an answer.
"""

import re

_LONGEST_LINE = 300  # of those that can begin a quote
_SIGNATURE_LINES = 10
_SIGNATURE_WORDS = 12
_ATTRIBUTION = re.compile(r"On .*\d.* wrote:|.*<\S+@\S+> wrote:")
_CUT = re.compile(
    r"""-- | [-_]{2,}\ ?(?:original|forwarded)\ message.* | begin\ forwarded\ message: | _{10,}
      | \#\#-.* | .*(?:type|reply|write)\ (?:your\ reply\ )?above\ this\ line.*
      | sent\ from\ (?:my|mail\ for|yahoo|outlook)\ [\w ]{1,25}\.? | get\ outlook\ for\ .*
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DISCLAIMER = re.compile(
    r"\W*(?:confidentiality notice|"
    r"(?:disclaimer\W+|the (?:information|contents?) (?:contained )?(?:in|of) )?"
    r"this (?:e-?mail|message|communication|transmission)\b.{0,120}"
    r"(?:confidential|privileged|intended (?:only|solely)))",
    re.IGNORECASE,
)
_HEADER = re.compile(r"\*?(?:Sent|Date|Subject):\*? ")
_FAREWELL = re.compile(
    r"(?:(?:with |many )?(?:best|kind|kindest|warm|warmest|all the best)?\ ?(?:regards|wishes)?|sincerely(?: yours)?"
    r"|yours(?: \w+)?|cheers|warmly"
    r"|(?:many )?thanks?(?: you)?(?: again| so much| in advance|(?: and| &) (?:\w+ )?regards)?)"
    r"(?:[,.!]|, (?-i:[A-Z])[\w.' -]{1,30})?",
    re.IGNORECASE,
)
_STATEMENT = re.compile(r"\?|\b(?:is|are|was|can|will|has|have|do|does|opens?|closes?|costs?|not|no|yes)\b", re.I)
_SIGNED = re.compile(r"(?:\s\^[A-Z]\w{1,10}|(?<=[.!?])\s[-–—~/*] ?[A-Z][A-Za-z]{1,12})\Z")  # "... ^JK" on Twitter


def own_words(message: str) -> str:
    """What the writer wrote this time. A message with nothing to cut keeps its text, less the space around it."""
    lines = message.strip().splitlines()
    kept: list[str] = []
    for at, line in enumerate(lines):
        short = line.strip()[:_LONGEST_LINE]
        if short.startswith(">") and not short[1:2].isdigit():
            continue
        wrapped = " ".join(one.strip() for one in lines[at : at + 2]) if short.startswith("On ") else short
        next_opens = at + 1 < len(lines) and lines[at + 1].startswith("On ")
        if _ATTRIBUTION.fullmatch(short) or (not next_opens and _ATTRIBUTION.fullmatch(wrapped[:_LONGEST_LINE])):
            if not any(map(str.strip, kept)):  # the reply lies below the quote
                kept = _below_quote(lines[at + 1 :])
            break
        mail_header = short.lstrip("*").startswith("From:") and any(map(_HEADER.match, lines[at + 1 : at + 4]))
        if mail_header or _DISCLAIMER.match(short) or _CUT.fullmatch(short):
            if any(map(str.strip, kept)) or not short.startswith("##-"):
                break
        else:
            kept.append(line)
    text = "\n".join(_unsigned(kept)).strip()
    signed = _SIGNED.search(text, max(0, len(text) - 20))
    return text[: signed.start()] if signed else text


def _below_quote(lines: list[str]) -> list[str]:
    first = next((at for at, line in enumerate(lines) if line.startswith(">")), len(lines))
    return [line for line in lines[first:] if not line.startswith(">")]


def _unsigned(lines: list[str]) -> list[str]:
    """A signature is a farewell followed by nothing but a few short lines that state nothing."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    cut = len(lines)
    for at in reversed(filled[1:][-_SIGNATURE_LINES:]):
        line = lines[at].strip()
        if len(line) > 3 and _FAREWELL.fullmatch(line[:_LONGEST_LINE]):
            cut = at
        elif len(line.split()) > _SIGNATURE_WORDS or (_STATEMENT.search(line) and not line.istitle()):
            break
    return lines[:cut]
