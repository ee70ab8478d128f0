"""The Atom feed of the latest decisions."""

import re
from urllib.parse import quote

from whydocs.publish.pages.context import Context
from whydocs.publish.pages.site import ROOT

FEED = "feed.xml"

_ENTRIES = 50
_NOT_IN_XML = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def feed(context: Context) -> str:
    """Without `site-url`, its links are relative to the feed itself."""
    decisions = [decision for decision in context.listed if decision.phase.date][:_ENTRIES]
    site_url = context.site_url
    root = f"{site_url.rstrip('/')}/" if site_url else "../" * context.to.place(FEED).count("/") or "./"
    identity = f"urn:whydocs:{quote(context.name, safe='')}"
    text = str(context.render("feed.xml", decisions=decisions, identity=identity, quote=quote, path=FEED))
    return _NOT_IN_XML.sub("\ufffd", text).replace(ROOT, root.replace("&", "&amp;").replace('"', "%22"))
