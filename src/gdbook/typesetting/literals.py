r"""Find numbers that were typed where they should have been computed."""

import ast
import re
from collections.abc import Iterator

from gdbook.errors import BookError

ARGUMENT = r"\{(?:[^{}]|\{[^{}]*\})*\}"
CODE_SPAN = r"(?P<ticks>`+)(?s:.+?)(?<!`)(?P=ticks)(?!`)"
YEAR = r"(?:19\d\d|20[0-3]\d)(?![\d%/]|[.,]\d)"
DOTTED = r"\d+(?:\.\d+)*"
PART = r"[1-9]\d?(?:\.\d\d?)*(?![\d%/]|[.,]\d)"  # the number of a chapter, a figure or the like

EXEMPT = re.compile(
    rf"""{CODE_SPAN}
    | \\(?:val|lit|ref|eqref|label|figure|table|cite|reference|source|experiment){ARGUMENT}
    | \]\([^()\s]*\) | \]\[[^\]]*\] | \{{\s*[\#.][a-z][^}}]*\}} | <!--(?s:.*?)--> | &\#\d+;
    | </?[a-z]+(?:\s+[a-z-]+(?:="[^"]*")?)*\s*/?>
    # a matrix's row and column
    | (?<=[A-Za-z])_\{{\d\d\}}
    # cross-references
    | \b(?:[Cc]hapter|[Ss]ection|Figure|Table|Exercise|[Ee]quation)s?\s\(?{PART}
      (?:(?:,|\sand|\sto)\s{PART})*
    | \b[Pp]ages?\s\d+(?:(?:–|\sand\s|\sto\s)\d+)?
    # versions
    | \b(?:[Vv]ersion|Python|NumPy|SciPy|pandas|scikit-learn|MkDocs|pytest)\s{DOTTED}
    | \b\d+\.\d+\.{DOTTED}
    # years: in a citation or, unless they are round or count something, in a phrase of time
    | \({YEAR}\) | (?:\b[A-Z][a-z]+,|\bal\.,?)\s{YEAR}(?!\s[a-z])
    | (?<![\d}}]\s)(?<!\bone\s)\b(?:[Ii]n|[Ss]ince|[Uu]ntil)\s(?!\d\d00){YEAR}
      (?!\s(?!was\b|is\b|has\b|as\b)[a-z]+s\b)
    | \b[Tt]he\s(?:{YEAR}s\b|(?!\d\d00){YEAR}(?=\s[a-z]+\b(?<!s)))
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


def typed_numbers(text: str, line: int) -> Iterator[BookError]:
    r"""Find each decimal, percentage, fraction or large integer outside `\val` and `\lit`."""
    masked = EXEMPT.sub(lambda match: re.sub(r".", "_", match[0]), text)
    for match in TYPED.finditer(masked):
        if not match["word"] and not (match["integer"] and int(match[0]) <= LARGEST_TYPED):
            yield BookError(
                rf"typed number {match[0]}: compute it and use \val{{name}}, "
                r"or mark a given or a quoted figure with \lit{...}",
                line + masked.count("\n", 0, match.start()),
            )


def typed_strings(*code: ast.AST) -> Iterator[tuple[str, BookError]]:
    """Find each string in some code that has a typed number, other than a format or a subscript."""
    for node in code:
        match node:
            case ast.Constant(str(text)) if not re.fullmatch(r"\.\d+[f%]", text):
                yield from ((text, fault) for fault in typed_numbers(text, node.lineno))
            case ast.FormattedValue(value) | ast.Subscript(value):
                yield from typed_strings(value)
            case _:
                yield from typed_strings(*ast.iter_child_nodes(node))
