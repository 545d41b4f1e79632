"""What a chapter's notebook imports, to check an answer in the cell where it is written."""

from difflib import get_close_matches

from gdbook.content.catalogue import pose_all


def check(key: str, answer: object) -> None:
    """Print whether an answer is right and, if it is not, some advice.

    Args:
        key: The question's id, which is printed below it.
        answer: A number, the words of a choice, or a function.
    """
    print(_verdict(key, answer))


def _verdict(key: str, answer: object) -> str:
    questions = {name: q for posed in pose_all() for name, q in posed.questions.items()}
    if key not in questions:
        near = get_close_matches(str(key), questions, n=1)
        advice = f'Did you mean "{near[0]}"?' if near else "Each id is printed below its question."
        return f'No question has the id "{key}". {advice}'
    mistake = questions[key].check(answer)
    return "✓ Right." if mistake is None else f"✗ Not yet: {mistake}"
