"""Which capabilities lost their main spec. Only git can tell those from the many whose delta was never merged."""

from dataclasses import replace

from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.project import paths
from whydocs.system.git import try_git


def with_deleted_specs(project: Project, catalog: Catalog) -> Catalog:
    """Those capabilities are retired. Their decisions keep their standing, which must not depend on a clone's depth."""
    changes = catalog.changes.values()
    under_way = {name for change in changes if not change.archived for name in change.delta_capabilities}
    doubtful = [each for each in catalog.capabilities.values() if each.proposed and each.name not in under_way]
    capabilities = dict(catalog.capabilities)
    for owner in {each.project for each in doubtful}:
        deleted = _deleted_files(catalog.projects[owner].project if owner else project)
        for each in doubtful:
            if each.project == owner and f"{each.name.removeprefix(f'{owner}:')}/spec.md" in deleted:
                capabilities[each.name] = each._replace(proposed=False, retired=True)
    return replace(catalog, capabilities=capabilities)


def _deleted_files(project: Project) -> set[str]:
    """From the folder of the main specs."""
    folder = paths.relative(project, paths.capabilities_root(project))
    options = ("--relative", "--no-renames", "--diff-filter=D", "--name-only", "--format=", "-z")
    log = try_git(project.root, "--literal-pathspecs", "log", *options, "--", folder) or ""
    return {path.strip().removeprefix(f"{folder}/") for path in log.split("\0")}
