"""From an agent's event to the reminder for it."""

import os
from collections import defaultdict
from pathlib import Path

from whydocs.code.patches import Replacement
from whydocs.query.hook.calls import given_once, handed_over
from whydocs.query.hook.events import Event, Reminder, follows_edit, replacements_in, session_of, starts_session


def reminder_for(event: Event) -> Reminder:
    working_folder = Path(event.get("cwd") or ".").resolve()
    if follows_edit(event):
        return handed_over(event, working_folder)
    proposed = _by_file(event, working_folder)
    if not proposed and not starts_session(event):
        return Reminder()
    # Most events of a tool that ignores matchers end above, before these are imported.
    from whydocs.project.settings import open_project
    from whydocs.query.hook.guide import guide_now
    from whydocs.query.hook.reminder import reminder

    if starts_session(event):
        guide_now(open_project(working_folder))
        return Reminder()
    # A new file's folder may not exist yet.
    project_of = {file: open_project(next(filter(Path.is_dir, file.parents))) for file in proposed}
    reminders = []
    for root, project in {project.root: project for project in project_of.values()}.items():
        own = {file: proposed[file] for file in proposed if project_of[file].root == root}
        reminders.append(reminder(project, own, session_of(event), working_folder))
    text = "\n\n".join(each.text for each in reminders if each.text)
    return given_once(event, working_folder, Reminder(text, any(each.needs_consent for each in reminders)))


def _by_file(event: Event, working_folder: Path) -> dict[Path, list[Replacement]]:
    """Without files outside the agent's folders, where looking for a project could take long."""
    project_folder = Path(os.environ.get("CLAUDE_PROJECT_DIR") or ".").resolve()
    proposed = defaultdict(list)
    for replacement in replacements_in(event):
        file = (working_folder / replacement.path).resolve()
        if working_folder in file.parents or project_folder in file.parents:
            proposed[file].append(replacement)
    return proposed
