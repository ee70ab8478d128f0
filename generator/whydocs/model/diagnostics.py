"""Findings as data. They are formatted last."""

from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]


class Rule(NamedTuple):
    severity: Severity
    fix: str  # in Markdown


# An error: a file is not read. A warning: what an author wrote is wrong, unsafe or has no effect.
# A note: nothing is lost, or whydocs cannot be sure that anything is wrong.
RULES = {
    "unreadable-file": Rule("error", "Save it as UTF-8, rename it, or allow reading."),
    "limit-exceeded": Rule("error", "Stay within the limits that the manual lists."),
    "unknown-capability": Rule("warning", "Correct the tag, add the spec, or map the name under `[aliases]`."),
    "invalid-capability": Rule(
        "warning", "Use lower-case letters, digits and hyphens, and one tag for each capability."
    ),
    "unknown-reference": Rule("warning", "Copy the reference from the decision's entry."),
    "ambiguous-reference": Rule("warning", "Paste one of the candidates in the message."),
    "invalid-reference": Rule("warning", "Write `<change>#<phase>/D<n>`, one to a tag."),
    "supersession-cycle": Rule("warning", "Remove the tag from the older decision, or delete the mark."),
    "misspelt-tag": Rule("warning", "Write `architectural:`, `supersedes:` or `amends:`."),
    "unread-tag": Rule("warning", "Put it in backticks, after a decision's title."),
    "not-a-decision": Rule("warning", "Write a tag for each decision that is meant."),
    "unlisted-decision": Rule("warning", "Start it at the margin, after a blank line."),
    "misnamed-log": Rule("warning", "Rename it to `session-log.md`, or merge it into that file."),
    "merge-conflict": Rule("warning", "Resolve the conflict."),
    "unclosed-block": Rule("warning", "Close it."),
    "secret": Rule(
        "warning", "Revoke it, then run `whydocs sanitize`. If it is none, add its fingerprint to `accepted-secrets`."
    ),
    "missing-extra": Rule("warning", "Install `whydocs[formats]`."),
    "outside-link": Rule("warning", "Move the file into the project."),
    "broken-front-matter": Rule("warning", "Correct what the message names."),
    "unused-exclude": Rule("warning", "Correct or remove it, or end it with `*` if the change is yet to come."),
    "area-exclude": Rule("warning", "Name the changes, or give them a common prefix, as in `security-*`."),
    "bent-reference": Rule("warning", "Write the reference that the message gives."),
    "broken-mark": Rule("warning", "Correct what the message names, or delete the mark."),
    "stale-mark": Rule("warning", "Put today's reference and title in the mark, or delete it."),
    "unread-sibling": Rule("warning", "Run `whydocs lint` in that project, and mend the file."),
    "moved-mark": Rule("note", "Put the new reference in the mark."),
    "possible-secret": Rule("note", "If it is none, add its fingerprint to `accepted-secrets`."),
    "unread-design": Rule("note", "Write each as `### D1: Title`, or add your heading to `decision-headings`."),
    "unread-record": Rule("note", "If it is a record, give it a number in its name and save it in a known format."),
    "other-records": Rule("note", "If they are yours, list all your folders of records in `adr-folders`."),
    "unread-log": Rule("note", "Start each entry with a dated heading."),
    "unknown-status": Rule("note", "Use a usual word, or say what yours means under `[statuses]`."),
    "unclear-list": Rule("note", "Write each decision as a numbered item with a bold title."),
    "unknown-record-link": Rule("note", "Link to the record's file, or record the link with `whydocs mark`."),
    "untagged-reversal": Rule("note", "Add the tag that the message gives."),
    "absent-project": Rule("note", "List what is missing under `[projects]`, and run whydocs there."),
    "misplaced-tag": Rule("note", "If it is meant as a tag, put it between title and rationale."),
    "stranded-decision": Rule("note", "Move it to the end of the Decisions section."),
    "undated-phase": Rule("note", "Add `(YYYY-MM-DD)` to its heading."),
    "misnumbered-decision": Rule("note", "Renumber the list, or add the missing phase heading."),
    "empty-episode": Rule("note", "Write what happened, or leave it."),
}

SEVERITIES = {code: rule.severity for code, rule in RULES.items()}


class Diagnostic(NamedTuple):
    code: str
    severity: Severity
    path: str
    line: int
    message: str
    subject: str = ""  # the capability or reference that it is about
    project: str | None = None

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.severity} {self.code}: {self.message}"


class Problem(NamedTuple):
    """A finding that has no place yet."""

    code: str
    message: str

    def at(self, path: str, line: int, subject: str = "") -> Diagnostic:
        return diagnose(self.code, line, self.message, path=path, subject=subject)


def diagnose(code: str, line: int, message: str, *, path: str = "", subject: str = "") -> Diagnostic:
    """A finding at its default severity. Readers leave the path to their caller."""
    return Diagnostic(code, SEVERITIES[code], path, line, message, subject)
