"""`whydocs sanitize`."""

from pathlib import Path

import click


@click.command()
@click.argument("source", metavar="IN", type=click.Path(path_type=Path, readable=False))
@click.argument("target", metavar="OUT", type=click.Path(path_type=Path, readable=False))
@click.option("--dry-run", is_flag=True, help="Report what would be replaced, and write nothing.")
@click.pass_obj
def command(start: Path, /, source: Path, target: Path, dry_run: bool) -> None:
    """Take secrets, home folders and internal hosts out of a file.

    IN and OUT may be the same file. Exits 0 whether or not anything was replaced; after exit 1, do not commit OUT.
    """
    from whydocs.cli._piped import report_done
    from whydocs.project.config_file import read_config
    from whydocs.project.settings import find_root
    from whydocs.secrets.sanitize import count_kinds, describe
    from whydocs.write.replacement_notes import account_of
    from whydocs.write.sanitize_file import sanitize_file

    root = find_root(source.parent) or find_root(start) or start
    replacements = sanitize_file(source, None if dry_run else target, read_config(root).accepted_secrets)
    if not replacements:
        report_done([], [f"{source}: nothing to replace"])
        return
    verb = "would replace" if dry_run else "replaced"
    messages = [f"{source}: {verb} {describe(count_kinds(replacements))}"]
    for replacement in sorted(replacements, key=lambda each: each.line):
        if not replacement.sure:
            messages.append(f"{source}:{replacement.line}: {account_of(replacement)}")
    report_done([], messages)
