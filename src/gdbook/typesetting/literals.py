r"""Find numbers that were typed where they should have been computed."""

import re

from gdbook.errors import BookError

ARGUMENT = r"\{(?:[^{}]|\{[^{}]*\})*\}"
CODE_SPAN = r"(?P<ticks>`+)(?s:.+?)(?<!`)(?P=ticks)(?!`)"
YEAR = r"(?:1[6-9]\d\d|20[0-3]\d)(?![\d%/]|[.,]\d)"
DOTTED = r"\d+(?:\.\d+)*"

EXEMPT = re.compile(
    rf"""{CODE_SPAN}
    | \\(?:val|lit|ref|eqref|label|figure|table|cite|reference|source){ARGUMENT}
    | \]\([^()\s]*\) | \]\[[^\]]*\] | \{{\s*[\#.][a-z][^}}]*\}} | <!--(?s:.*?)--> | &\#\d+;
    | </?[a-z]+(?:\s+[a-z-]+(?:="[^"]*")?)*\s*/?>
    # cross-references
    | \b(?:[Cc]hapter|[Ss]ection|[Ff]igure|[Tt]able|[Ee]xercise|[Ee]quation|[Pp]age)s?\s\(?{DOTTED}
      (?![\d%/]|\.\d)(?:(?:,|\sand|\sto)\s\d+(?![\d%/]|[.,]\d))*
    # versions
    | \b(?:[Vv]ersion|Python|NumPy|SciPy|pandas|scikit-learn|MkDocs|pytest)\s{DOTTED}
    | \b\d+\.\d+\.{DOTTED}
    # years: after a bracket, a name or a preposition, and not counting anything
    | (?:\(|\b[A-Z][a-z]{{3,}},?\s|\bal\.,?\s|\b(?:[Ii]n|[Ss]ince|[Uu]ntil|[Bb]y|[Ff]rom|of)\s)
      {YEAR}(?!\s(?!was\b|is\b|has\b|as\b)[a-z]+s\b)
    | \b[Tt]he\s{YEAR}(?:s\b|(?=\s[a-z]+\b(?<!s)))
    """,
    re.VERBOSE,
)
TYPED = re.compile(
    r"""\\[dt]?frac\s*(?:\{\s*-?\d+\s*\}|\d)\s*(?:\{\s*\d+\s*\}|\d)
    | (?P<word>\\?[A-Za-z]+(?<![A-Z])(?<=[a-z])|[A-Z][A-Za-z0-9]*)
    | \d*\.\d+ | \d+(?:,|\{,\}|\\,)\d{3}\b | \d+[eE][-+]?\d+
    | \d+\s*(?:\\,)?(?:\\?%|per\s?cent) | \d+\s*/\s*\d+ | [¼-¾⅐-⅞]
    | (?P<integer>\d+)
    """,
    re.VERBOSE,
)
LARGEST_TYPED = 20


def check_literals(text: str, line: int) -> None:
    r"""Refuse a decimal, percentage, fraction or large integer outside `\val` and `\lit`."""
    masked = EXEMPT.sub(lambda match: re.sub(r".", "_", match[0]), text)
    for match in TYPED.finditer(masked):
        if not match["word"] and not (match["integer"] and int(match[0]) <= LARGEST_TYPED):
            raise BookError(
                rf"typed number {match[0]}: compute it and use \val{{name}}, "
                r"or mark a given or a quoted figure with \lit{...}",
                line + masked.count("\n", 0, match.start()),
            )
