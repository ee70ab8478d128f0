"""Tells the decisions in a Decisions section from the lists and fields beside them. A tagged item is always one."""

import re

from whydocs.markdown.tree import Block, Tree, run_after
from whydocs.model.diagnostics import diagnose
from whydocs.sources.decisions.candidates import Candidate, covered_lines, in_file_order
from whydocs.sources.decisions.groups import is_topic, is_whole_decision, nested_decisions
from whydocs.sources.fields.decision import split_paragraph
from whydocs.sources.fields.headings import opens_with_choice
from whydocs.sources.fields.nothing import says_only_nothing
from whydocs.sources.fields.openings import decision_label, explains, first_words, is_labelled_as, lead_of, leads_in
from whydocs.sources.fields.options import announces_options, is_chosen
from whydocs.sources.fields.tags import mentions_tag
from whydocs.sources.fields.title import opens_in_bold
from whydocs.sources.log import lead_ins
from whydocs.sources.numbering.log import Points
from whydocs.text.patterns import lazy_pattern

# "**Title** — why" or "**Title** `tag`", as `whydocs log` writes an item
_AS_IN_TEMPLATE = lazy_pattern(r"\*\*.*?[^:]\*\*(?: [—`]|$)", re.S)


def listed_decisions(tree: Tree, points: Points) -> list[Candidate]:
    if all(point.opening.kind == "hr" or _follows_template(point.opening) for point in points.all):
        return [point for point in points.counted if mentions_tag(point.opening.opening) or not _says_nothing(point)]
    return _Section(tree, points).read()


def _follows_template(block: Block) -> bool:
    return block.number is not None and _AS_IN_TEMPLATE.match(block.opening) is not None


def _says_nothing(point: Candidate) -> bool:
    return says_only_nothing(split_paragraph(point.opening.opening).title)


class _Section:
    """Each step takes the index of a point, and returns that of the first point that it left unread."""

    def __init__(self, tree: Tree, points: Points) -> None:
        self._tree = tree
        self._points = points.all
        self._blocks = [point.opening for point in points.all]
        self._counted = {point.line for point in points.counted}
        self._has_fields = any(map(lead_ins.calls_itself_decision, self._blocks))
        self._found: list[Candidate] = []

    def read(self) -> list[Candidate]:
        index = 0
        while index < len(self._points):
            block = self._blocks[index]
            if block.kind == "list_item":
                index = self._take_with_fields(index)
                index = self._skip_other_list(_line_at_margin(self._tree, self._blocks[index - 1]), index) or index
            elif block.level and block.line in self._counted:
                index = self._take(index, index + 1)
            else:
                index = self._read_line(index)
        once_each = {found.line: found for found in self._found}  # a choice may also head the next list
        return in_file_order(once_each.values(), self._beside_other_lists())

    def _read_line(self, index: int) -> int:
        line = self._blocks[index]
        if not self._is_tagged(index) and (end := self._skip_other_list(line, index + 1)):
            if lead_ins.states_choice(line):
                self._take(index, index + 1)
            return end
        if end := self._end_of_title(index):
            return self._take(index, end)
        heads_a_list = self._is_item(index + 1) and not self._counts_on(index + 1)
        if heads_a_list and lead_ins.is_unknown(line) and not decision_label(line):
            self._doubt(line, "the items below this line are decisions; they are read as such")
        return self._take_with_fields(index)

    def _take(self, start: int, end: int) -> int:
        opening, *body = (block for point in self._points[start:end] for block in (point.opening, *point.body))
        self._found.append(Candidate(opening, body))
        return end

    def _take_with_fields(self, index: int) -> int:
        point = self._points[index]
        if point.line not in self._counted or (not self._is_tagged(index) and self._is_remark(index)):
            return index + 1
        if nested := nested_decisions(point):
            self._found += nested
            return index + 1
        end = index + 1
        while end < len(self._points) and self._is_field(end) and not self._opens_next(end):
            end += 1
        return self._take(index, end)

    def _is_remark(self, index: int) -> bool:
        block = self._blocks[index]
        is_labelled_prose = block.kind == "paragraph" and not _AS_IN_TEMPLATE.match(block.text)
        if is_labelled_prose and lead_ins.names_other_part(lead_of(block)):  # "**Next steps:** write tests"
            return True
        return _says_nothing(self._points[index]) or (
            self._is_field(index) and not is_labelled_as(block, "labels.choice")
        )

    def _is_field(self, index: int) -> bool:
        """True for "- Why: …". Beside a "- Decision: …", also for "- Context: …"."""
        block = self._blocks[index]
        if block.level or block.line not in self._counted or _follows_template(block) or self._is_tagged(index):
            return False
        if self._has_fields:
            return explains(block) or lead_ins.is_bookkeeping(block)
        return lead_ins.only_explains(block) or lead_ins.states_status(block)

    def _opens_next(self, index: int) -> bool:
        """A "Context: …" comes before the decision that it belongs to."""
        is_context = first_words(self._blocks[index]) in ("context", "problem")
        return is_context and any(map(lead_ins.calls_itself_decision, self._blocks[index + 1 : index + 2]))

    def _skip_other_list(self, line: Block | None, start: int) -> int:
        """Returns 0 unless the line heads a list of something else, such as options or next steps."""
        if line is None or not self._is_item(start) or self._counts_on(start):
            return 0
        are_options = announces_options(line)
        if not are_options and not lead_ins.heads_other_list(line):
            return 0
        end = self._end_of_list(line, start)
        choice = self._choice_after(end) if are_options or first_words(line).startswith("options") else None
        first = self._blocks[start]
        could_be_decisions = are_options or (is_whole_decision(first) and not lead_ins.is_never_topic(line))
        if could_be_decisions and opens_with_choice(lead_of(first)) and choice is None:
            return 0
        for index in range(start, end):
            is_winner = (are_options or explains(line)) and is_chosen(self._blocks[index].opening)
            if is_winner or self._is_marked(index):
                self._take(index, index + 1)
        if self._is_item(end) and not self._counts_on(end) and self._blocks[end].markup == first.markup:
            self._doubt(self._blocks[end], "this item goes on with the list above; it is read as a decision")
        if choice and choice.line not in self._counted:
            self._found.append(Candidate(choice))
        if are_options and not self._found and not lead_ins.states_choice(line):
            self._doubt(line, "one of these options was chosen; none is read as a decision")
        return end

    def _end_of_list(self, line: Block, start: int) -> int:
        """Markdown joins the next decisions to a list above them, so this goes by how the items look."""
        first = self._blocks[start]
        is_tight = not line.level and line.end == first.start
        end = start + 1
        while self._is_item(end):
            item = self._blocks[end]
            follows_gap = not self._tree.lines[item.start - 1].strip()
            turns_bold = is_whole_decision(item) and not opens_in_bold(first.opening)
            if item.markup != first.markup or self._tree.indent(item) < self._tree.indent(first):
                break
            if not line.level and (turns_bold or (is_tight and follows_gap)):
                break
            is_tight = not follows_gap
            end += 1
        return end

    def _choice_after(self, end: int) -> Block | None:
        """The sentence that says which of the options above won."""
        at_margin = _line_at_margin(self._tree, self._blocks[end - 1])
        below = run_after(self._blocks, end - 1, lambda block: block.kind == "paragraph")
        return next(filter(lead_ins.states_choice, [at_margin, *below] if at_margin else below), None)

    def _end_of_title(self, index: int) -> int:
        """Returns 0 unless the line is a decision whose bullets only explain it."""
        title = self._blocks[index]
        is_counted = title.line in self._counted
        if not (is_counted if self._is_tagged(index) else lead_ins.may_be_title(title)):
            return 0
        end = self._end_of_text(index)
        body = self._blocks[index + 1 : end]
        items = [block for block in body if block.kind == "list_item"]
        if end < len(self._blocks) and _spells_out(self._blocks[end], title):
            return 0
        if not body or (not items and (is_counted or (self._is_item(end) and not self._counts_on(end)))):
            return 0
        return end if is_counted or _is_title(title, body[0], items) else 0

    def _end_of_text(self, index: int) -> int:
        """A title's text ends at the next title, or at what is plainly a decision of its own."""
        title = self._blocks[index]
        is_explained = False  # by a line such as "Alternatives:", whose items may look like decisions
        for end in range(index + 1, len(self._blocks)):
            block = self._blocks[end]
            if self._is_marked(end) or self._counts_on(end) or block.kind == "hr" or 0 < block.level <= title.level:
                return end
            if block.kind == "list_item":
                is_next = is_whole_decision(block)
            else:
                is_explained = explains(block)
                # A heading's text may hold bold lines. A bold line's text ends at the next one.
                is_line = not title.level and (opens_in_bold(block.text) or lead_ins.heads_other_list(block))
                is_next = bool(block.line in self._counted or block.level or is_line)
            if is_next and not is_explained:
                return end
        return len(self._blocks)

    def _beside_other_lists(self) -> list[Candidate]:
        """Where the section has items and none is a decision, a paragraph may be."""
        has_items = any(block.kind == "list_item" for block in self._blocks)
        if not has_items or any(found.opening.kind == "list_item" for found in self._found):
            return []
        covered = covered_lines(self._found)
        found = []
        for index, block in enumerate(self._blocks):
            if block.kind != "paragraph" or block.start in covered or self._is_item(index + 1):
                continue
            if lead_ins.states_choice(block) or (is_whole_decision(block) and lead_ins.may_be_title(block)):
                found.append(Candidate(block))
        return found

    def _is_item(self, index: int) -> bool:
        return index < len(self._blocks) and self._blocks[index].kind == "list_item"

    def _counts_on(self, index: int) -> bool:
        """True for a "3." that takes up an earlier list."""
        number = self._blocks[index].number or 0
        return number > 1 and self._blocks[index - 1].number != number - 1

    def _is_tagged(self, index: int) -> bool:
        point = self._points[index]
        return mentions_tag(self._tree.source(point.opening.start, point.last_block.end))

    def _is_marked(self, index: int) -> bool:
        block = self._blocks[index]
        if block.line in self._counted and (block.level or self._is_tagged(index)):
            return True
        return lead_ins.calls_itself_decision(block)

    def _doubt(self, line: Block, question: str) -> None:
        self._tree.diagnostics.append(diagnose("unclear-list", line.line, f"whydocs cannot tell whether {question}"))


def _is_title(title: Block, first: Block, items: list[Block]) -> bool:
    """Whether the line is the decision, and no topic over the items."""
    if lead_ins.states_choice(title) or lead_ins.calls_itself_decision(title) or opens_with_choice(lead_of(title)):
        return True
    if lead_ins.only_explains(first):
        return True
    if not items or any(opens_with_choice(lead_of(item)) for item in items):
        return False
    if explains(first) and any(map(lead_ins.only_explains, items)):
        return True
    if not title.level:
        return is_whole_decision(title)
    return first.kind == "paragraph" and not leads_in(first) and not is_topic(title.text)


def _spells_out(block: Block, title: Block) -> bool:
    """Under a title, "Decision: …" is the decision."""
    is_bare, title_is_bare = (bool((label := decision_label(each)) and not label.written) for each in (block, title))
    return is_bare and not title_is_bare and not block.level


def _line_at_margin(tree: Tree, item: Block) -> Block | None:
    """An item's last line, if it is not indented. To its author, that line stands below the list."""
    if len(item.children) != 1 or "\n" not in item.opening:
        return None
    end = item.children[0].end
    line = Block("paragraph", end - 1, end, "", tree.lines[end - 1].strip())
    return line if tree.indent(line) <= tree.indent(item) else None
