"""The class report: how each problem went, and which mistakes were made most."""

from collections import Counter, defaultdict
from html import escape
from statistics import mean, median

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from .._display import count
from .pages import self_contained
from .results import Mark, Outcome

STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; max-width: 54em; margin: 2em auto; padding: 0 1em; }
table { border-collapse: collapse; width: 100%; margin-bottom: 1em; }
th, td { padding: 0.25em 0.6em; text-align: left; vertical-align: top; }
tr { border-bottom: 1px solid #ddd; }
th:first-child { width: 6em; }
td p { margin: 0; }
.bar { display: inline-block; height: 0.9em; margin-right: 0.5em; background: #0072b2; }
"""


def report(outcomes: list[Outcome]) -> str:
    assignments = defaultdict(list)
    for outcome in outcomes:
        assignments[outcome.submission.assignment].append(outcome)
    body = "".join(_assignment(name, group) for name, group in assignments.items())
    return self_contained(
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>Class report</title>'
        f"<style>{STYLE}</style></head><body><main><h1>Class report</h1>{body}</main></body></html>"
    )


def _assignment(name: str, outcomes: list[Outcome]) -> str:
    marked, problems = [outcome for outcome in outcomes if outcome.marks], defaultdict(list)
    for mark in (mark for outcome in marked for mark in outcome.marks):
        problems[mark.problem].append(mark)
    heading = (
        f"<h2>{escape(name)}</h2><p>{len(marked)} of {count(len(outcomes), 'student')} marked."
    )
    if not marked:
        return f"{heading}</p>"
    middle = f"The median is {median(x.score for x in marked):g} of {marked[0].out_of:g}."
    mistakes = Counter((m.problem, m.cause) for x in marked for m in x.marks if m.cause)
    commonest = [
        [str(times), f"<code>{escape(problem)}</code>", _words(cause)]
        for (problem, cause), times in mistakes.most_common(5)
    ]
    again = _table(["Students", "Problem", "Mistake"], commonest) or "<p>No mistake was named.</p>"
    each = "".join(_problem(problem, marks) for problem, marks in problems.items())
    return f"{heading} {middle}</p><h3>Worth teaching again</h3>{again}{each}"


def _problem(name: str, marks: list[Mark]) -> str:
    scores = [mark.score for mark in marks if not mark.is_open]
    spread = [
        [f"{score:g}", f"{_bar(times / len(marks))}{times}"]
        for score, times in sorted(Counter(scores).items(), reverse=True)
    ]
    facts = [f"The mean is {mean(scores):.1f} of {marks[0].out_of:g}."] if scores else []
    if len(scores) < len(marks):
        facts.append(f"Still to mark by hand: {len(marks) - len(scores)}.")
    unnamed = {"wrong": "Wrong, for a reason that the check could not name."}
    unnamed |= {"not attempted": "Not attempted."}
    causes = Counter(filter(None, (mark.cause or unnamed.get(mark.status) for mark in marks)))
    mistakes = [[str(times), _words(cause)] for cause, times in causes.most_common()]
    return (
        f"<h3><code>{escape(name)}</code></h3><p>{' '.join(facts)}</p>"
        + _table(["Marks", "Students"], spread)
        + _table(["Students", "What went wrong"], mistakes)
    )


def _bar(share: float) -> str:
    return f'<span class="bar" style="width: {85 * share:.1f}%"></span>'


def _table(header: list[str], rows: list[list[str]]) -> str:
    head = "".join(f"<th>{name}</th>" for name in header)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><tr>{head}</tr>{body}</table>" if rows else ""


def _words(markdown: str) -> str:
    return str(MarkdownWithMath(renderer=IPythonRenderer(escape=True)).render(markdown))
