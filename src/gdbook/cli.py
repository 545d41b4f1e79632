"""The `gdbook` command."""

import argparse
import shlex
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path

from gdbook.errors import Refusal

OFFLINE = "put Python for the browser in the site itself (needs npm and a network, once)"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="gdbook", description="Read, print and teach from the book."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(
        name: str, run: object, purpose: str, out: str | None = None
    ) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.set_defaults(run=run)
        if out:
            command.add_argument(
                "--out",
                type=lambda text: Path(text).expanduser(),
                default=out,
                help=f"default: {out}",
            )
        return command

    add("answers", _answers, "write or extend a file for your answers", "answers.py")
    serve = add("serve", _serve, "read the book on this machine")
    serve.add_argument("--port", type=int, default=8000, help="default: 8000")
    for command in (serve, add("build", _build, "write the book as a static site", "site")):
        command.add_argument("--offline", action="store_true", help=OFFLINE)
    add("finish", _finish, "add fonts, notebooks and Python to a site that Zensical built", "site")
    add("pdf", _pdf, "print the book, with Chromium", "book.pdf")
    homework = add(
        "homework",
        _homework,
        "write a sheet with new numbers, its answers file and a key",
        "homework",
    )
    homework.add_argument("--seed", type=int, required=True, help="each seed gives other numbers")
    homework.add_argument(
        "--chapters", type=_chapters, nargs="+", help="such as: 1-4 7 (default: all)"
    )

    if isinstance(sys.stdout, TextIOWrapper):  # a console may lack some character of a path
        sys.stdout.reconfigure(errors="backslashreplace")
    options = parser.parse_args(arguments)
    try:
        options.run(options)
    except (Refusal, OSError) as error:
        sys.exit(f"gdbook: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _chapters(text: str) -> list[int]:
    spans = [
        [int(end) for end in part.split("-")] for part in text.replace("–", "-").split(",") if part
    ]
    if not spans or any(len(span) > 2 or not span[0] <= span[-1] < 1000 for span in spans):
        raise ValueError(text)
    return [chapter for span in spans for chapter in range(span[0], span[-1] + 1)]


def _answers(options: argparse.Namespace) -> None:
    from gdbook.answers.writing import extend
    from gdbook.content.catalogue import pose_all

    added = extend(options.out, pose_all())
    print(
        f"Added {added} questions to {options.out}."
        if added
        else f"{options.out} has every question."
    )
    print(f"Check your answers with: pytest --answers {shlex.quote(str(options.out))}")


def _serve(options: argparse.Namespace) -> None:
    from gdbook.outputs.site.commands import serve

    serve(options.port, offline=options.offline)


def _build(options: argparse.Namespace) -> None:
    from gdbook.outputs.site.commands import build

    print(
        f"Open {build(options.out, offline=options.offline) / 'index.html'}, or publish that folder."
    )


def _finish(options: argparse.Namespace) -> None:
    from gdbook.outputs.site.assets import finish_site

    print(f"Added {finish_site(options.out)} files to {options.out}.")


def _pdf(options: argparse.Namespace) -> None:
    from gdbook.outputs.pdf import write_pdf

    print(f"Wrote {write_pdf(options.out)} pages to {options.out}.")


def _homework(options: argparse.Namespace) -> None:
    from gdbook.content.catalogue import CHAPTERS
    from gdbook.outputs.homework import write_homework

    chapters = [chapter for some in options.chapters or [CHAPTERS] for chapter in some]
    sheet, answers, key = write_homework(options.out, options.seed, chapters)
    print(f"Hand out {sheet} and {answers}. Keep {key}.")
