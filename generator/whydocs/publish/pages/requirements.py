"""A capability's requirements as HTML. They are most of its page, so they are kept between builds."""

from functools import partial

from whydocs.markdown.html import Surroundings, blocks_html, join_blocks, render_blocks, text_of
from whydocs.model.catalog import Capability
from whydocs.model.requirements import Requirement
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.view_key import shared_key
from whydocs.query.requirements import Reasons
from whydocs.store import Shelf, key_of

_LONGEST_UNFOLDED = 600  # characters; of a longer statement, all but the opening is folded with the scenarios


def requirements_html(context: Context, capability: Capability, around: Surroundings) -> list[str]:
    requirements = context.catalog.requirements.get(capability.name, ())
    render = partial(_render, context, capability, around)
    # Where a link leads depends on the disk, and a team's template may show anything.
    if around.link_definitions or any(map(_has_link, requirements)) or context.project.config.templates:
        return render()
    # A decision of any other change stands behind none of them.
    writers = {change for each in requirements for change in each.changes}
    decisions = [each for each in context.by_capability.get(capability.name, []) if each.change in writers]
    shown = [(each.ref, each.title, each.rationale, each.standing_words, each.routine) for each in decisions]
    key = key_of(shared_key(context), around.diagram_script, requirements, shown)
    return Shelf(context.project.root).section("requirements").get(key_of(capability.name), key, list[str], render)


def _has_link(requirement: Requirement) -> bool:
    return "](" in requirement.written.statement or "](" in requirement.written.scenarios


def _render(context: Context, capability: Capability, around: Surroundings) -> list[str]:
    requirements = context.catalog.requirements.get(capability.name, ())
    reasons = Reasons(context.catalog, requirements, context.by_capability.get(capability.name, []))
    macro = context.macros("capability_parts.html").requirement
    rendered = []
    for requirement in requirements:
        written = requirement.written
        blocks = render_blocks(written.statement, around)
        is_long = len(written.statement) > _LONGEST_UNFOLDED and bool(blocks)
        stands_alone = is_long and blocks[0].form == "prose" and not text_of(blocks[0].html).endswith(":")
        opening = 1 if stands_alone else len(blocks)
        statement, details = join_blocks(blocks[:opening]), join_blocks(blocks[opening:])
        scenarios = blocks_html(written.scenarios, around)
        rendered.append(str(macro(requirement, statement, details, scenarios, reasons.behind(requirement))))
    return rendered
