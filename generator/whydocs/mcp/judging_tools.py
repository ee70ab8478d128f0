"""The tools by which an agent that is already at work judges packets."""

from typing import Annotated, Any

from whydocs.mcp.recording_tools import Author
from whydocs.mcp.tool import Reply, Tool, described
from whydocs.mcp.workspace import Workspace
from whydocs.query.why.path_keys import typed_places
from whydocs.review.audit import MAX_CHARS
from whydocs.review.audit.steps import Audit
from whydocs.review.judge.handover import hand_in, packets_data, receipt_data
from whydocs.review.judge.parts import part_of, parts_of
from whydocs.review.judge.review import FEWEST_CHARS, Review, Scope
from whydocs.review.verify import MAX_CHARS as VERIFY_CHARS
from whydocs.review.verify.steps import Choice, Verify

PacketSize = Annotated[int, described("The most text in a packet. Keep it the same for all calls", ge=FEWEST_CHARS)]
Part = Annotated[int, described("Which part of a long text", ge=1)]
Confirmed = Annotated[bool, described("The answer has been through the confirming questions")]


def packets_reply(review: Review[Any, Any], packet_id: str | None, part: int) -> Reply:
    if packet_id is None:
        return Reply(packets_data(review, texts=False))
    text = review.packet(packet_id).text
    data = {"id": packet_id, "part": part, "parts": len(parts_of(text)), "text": part_of(text, part, "part")}
    return Reply(data, may_be_cut=False)


def answer_reply(
    review: Review[Any, Any], packet_id: str, answer: object, *, confirmed: bool, by: str | None, part: int
) -> Reply:
    receipt = hand_in(review, review.packet(packet_id), answer, confirmed=confirmed, by=by)
    data = receipt_data(receipt)
    if receipt.questions:
        data["questions"] = [part_of(receipt.questions_text, part, "the same answer and part")]
    return Reply(data, may_be_cut=False)


def _audit(workspace: Workspace, max_chars: int) -> Audit:
    inquiry = workspace.inquiry()
    return Audit(inquiry.project, Scope(max_chars), inquiry.catalog)


class AuditPackets(Tool):
    """Find decisions that a later one has reversed without saying so. With no id, lists the packets that wait. With an
    id, gives that packet: read all its parts, follow its instructions, and hand the verdicts to audit_answer."""

    name = "audit_packets"
    id: Annotated[str | None, described("A packet's id")] = None
    part: Part = 1
    max_chars: PacketSize = MAX_CHARS

    def run(self, workspace: Workspace) -> Reply:
        return packets_reply(_audit(workspace, self.max_chars), self.id, self.part)


class AuditAnswer(Tool):
    """Hand in your verdicts on a packet. An empty list means that you read all of it, and it holds. If `questions` come
    back, nothing is recorded yet: answer them, and call again with all their answers as one list and confirmed true."""

    name = "audit_answer"
    writes = True
    id: Annotated[str, described("The packet's id")]
    answer: Annotated[list[dict[str, str]], described('Each is {"old", "new", "verdict", "why"}')]
    confirmed: Confirmed = False
    part: Part = 1
    by: Author = None
    max_chars: PacketSize = MAX_CHARS

    def run(self, workspace: Workspace) -> Reply:
        audit = _audit(workspace, self.max_chars)
        return answer_reply(audit, self.id, self.answer, confirmed=self.confirmed, by=self.by, part=self.part)


class VerifyPackets(Tool):
    """Check whether the code still does what was decided. With no id, lists the packets of unverified decisions. With
    an id, gives that packet: read all its parts, follow its instructions, and hand the verdicts to verify_answer."""

    name = "verify_packets"
    id: Annotated[str | None, described("A packet's id")] = None
    part: Part = 1
    since: Annotated[str | None, described("Only what the branch added or left unverified since this revision")] = None
    ref: Annotated[tuple[str, ...], described("Only these decisions")] = ()
    path: Annotated[tuple[str, ...], described("Only decisions on these files or folders")] = ()
    capability: Annotated[tuple[str, ...], described("Only these capabilities")] = ()
    limit: Annotated[int, described("At most this many decisions, tagged ones first; 0 for all", ge=0)] = 0
    again: Annotated[bool, described("Also decisions whose verification is current")] = False

    def run(self, workspace: Workspace) -> Reply:
        inquiry = workspace.inquiry()
        root = inquiry.project.root
        paths = tuple(place.path for typed in self.path for place in typed_places(root, typed, root))
        scope = Scope(VERIFY_CHARS, self.since, self.limit or None, self.capability)
        choice = Choice(self.ref, paths, self.again)
        return packets_reply(Verify(inquiry.project, scope, inquiry.catalog, choice), self.id, self.part)


class VerifyAnswer(Tool):
    """Hand in your verdicts on a packet of verify_packets. If `questions` come back, nothing is recorded yet: answer
    them, and call again with all your verdicts as they now stand and confirmed true. Correct and hand in again what
    `left_out` names."""

    name = "verify_answer"
    writes = True
    id: Annotated[str, described("The packet's id")]
    verdicts: Annotated[list[dict[str, Any]], described("In the form that the packet shows")]
    confirmed: Confirmed = False
    part: Part = 1
    by: Author = None

    def run(self, workspace: Workspace) -> Reply:
        inquiry = workspace.inquiry()
        verify = Verify(inquiry.project, Scope(VERIFY_CHARS), inquiry.catalog)
        return answer_reply(verify, self.id, self.verdicts, confirmed=self.confirmed, by=self.by, part=self.part)
