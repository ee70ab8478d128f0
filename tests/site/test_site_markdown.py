"""An author's Markdown as HTML."""

from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whydocs.markdown.html import (
    Footnote,
    Surroundings,
    blocks_html,
    inline_html,
    plain_title,
    render_blocks,
    title_html,
)
from whydocs.publish.links import outside_address

BREAKOUT = '"><x-evil onclick=a>&amp;'
ESCAPED_IN_ATTRIBUTE = "&quot;&gt;&lt;x-evil onclick=a&gt;&amp;amp;"
AS_MARKDOWN = '\\"\\>\\<x-evil onclick=a\\>\\&amp;'

AROUND = Surroundings(
    link=outside_address,
    image=lambda source: source if source.startswith("local") else None,
    issue=lambda number: f"https://git.example/issues/{number}",
    link_definitions={"THE DOCS": {"href": "https://example.com/docs", "title": ""}},
    footnotes={"hash": Footnote(1, "note-1", "page#note-1")},
)


def html_of(markdown):
    return str(blocks_html(markdown, AROUND, tight=True))


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("- [x] done", '<ul><li><span class="wd-box" role="img" aria-label="done">☑</span> done</li></ul>'),
        ("> [!WARNING]\n> Hot", '<div class="wd-alert wd-warning"><p class="wd-subhead">Warning</p><p>Hot</p></div>'),
        ("Cheap.[^hash] [^a-z]", 'Cheap.<sup><a href="page#note-1">1</a></sup> [^a-z]'),
        ("[^hash]: One hash.", '<div class="wd-footnote" id="note-1"><sup>1</sup> <p>One hash.</p></div>'),
        ("7. a\n8. b", '<ol start="7"><li>a</li><li>b</li></ol>'),
        ("1. a\n\n5) b", '<ol><li>a</li><li value="5">b</li></ol>'),
        ("> 7. a", '<blockquote><ol start="7"><li>a</li></ol></blockquote>'),
        ("~~old~~ [x][the  Docs]", '<s>old</s> <a href="https://example.com/docs">x</a>'),
        ("![A *map*](local.png)", '<img src="local.png" alt="A map" loading="lazy">'),
        ('<img alt="Map" src="local.png" width=3>', '<img src="local.png" alt="Map" loading="lazy">'),
        ("![Map](https://example.com/a.png)", '<a href="https://example.com/a.png">Map</a>'),
        ("a<br>b <b>c</b>", "a<br>b &lt;b&gt;c&lt;/b&gt;"),
        ("<kbd>Esc</kbd> <code>*a*</code>", "<kbd>Esc</kbd> &lt;code&gt;<em>a</em>&lt;/code&gt;"),
        ("<details><summary>A</summary>\n\nb\n\n</details>", "<p><strong>A</strong> </p><p>b</p>"),
        ("<details open>\n<summary><b>A</b></summary>b</details>", "<strong>A</strong> b"),
        ("use <details> or </details>", "use &lt;details&gt; or &lt;/details&gt;"),
        ("`https://example.com/__a__/b`", "<code>https://example.com/__a__/b</code>"),
        ("_see [x](https://example.com/_a_/)_", '<em>see <a href="https://example.com/_a_/">x</a></em>'),
        ("_a https://b.example/_c_", '<em>a <a href="https://b.example/_c">https://b.example/_c</a></em>'),
        ("<script>\n\n**on**", "<p>&lt;script&gt;</p><p><strong>on</strong></p>"),
        ("```\n<div>\n```", '<pre class="wd-code" tabindex="0">&lt;div&gt;</pre>'),
        ("```nonesuch\nif 1\n```", '<pre class="wd-code" tabindex="0">if 1</pre>'),
        ("```Python\nif a\n```", '<pre class="wd-code" tabindex="0"><span class="k">if</span> a</pre>'),
        ("```mermaid\na-->b\n```", '<pre class="wd-code wd-diagram" tabindex="0">a--&gt;b</pre>'),
        ("<!-- a\n\n<b>\n-->\nshown", "<p>shown</p>"),
        ("a <!-- b --> c `<!-- d -->`", "a  c <code>&lt;!-- d --&gt;</code>"),
        ("<!-- a --> b <!-- c -->", "b"),
        ("<!-- never closed", "&lt;!-- never closed"),
        ("[unused]: https://example.com", '<p class="wd-comment">[unused]: https://example.com</p>'),
    ],
)
def test_it_renders_what_github_renders(markdown, html):
    assert html_of(markdown) == html


@pytest.mark.parametrize(
    ("text", "linked", "address"),
    [
        ("see https://example.com/a?b=1.", "https://example.com/a?b=1", "https://example.com/a?b=1"),
        ("(https://example.com/a_(b))", "https://example.com/a_(b)", "https://example.com/a_(b)"),
        ("见https://example.com/a。然后", "https://example.com/a", "https://example.com/a"),
        ("at www.example.com, or", "www.example.com", "http://www.example.com"),
        ("ask team@example.com.", "team@example.com", "mailto:team@example.com"),
        ("https://a.example/~b/__init__.py", *["https://a.example/~b/__init__.py"] * 2),
        ("fixed in #123.", "#123", "https://git.example/issues/123"),
        ("PR#9", "#9", "https://git.example/issues/9"),
        ("Fixes #9", "#9", "https://git.example/issues/9"),
    ],
)
def test_bare_addresses_and_issue_numbers_become_links(text, linked, address):
    assert html_of(text) == text.replace(linked, f'<a href="{address}">{linked}</a>')


@pytest.mark.parametrize(
    "text", ["git@example.com:team/repo", "add-cache#1", "#1a2b3c", "Decision #3", "http://localhost:80", "react@18.2"]
)
def test_what_only_looks_like_an_address_stays_text(text):
    assert html_of(text) == text


def test_a_small_number_is_an_issue_only_where_the_words_say_so():
    for counted in ("Defect #5", "success criterion #1", "Codex r2 #1", "(#2)", "findings #1 and #2"):
        assert html_of(counted) == counted
    assert html_of("PRs #1, #2 and #3, but not defect #4").count("<a ") == 3


def test_no_link_is_made_inside_a_link_or_code_or_title():
    assert html_of("[#1 www.example.org](https://example.com) `#2`").count("<a ") == 1
    assert title_html("Use [it](https://example.com) at https://example.org") == "Use it at https://example.org"


def test_struck_out_words_stay_marked_in_plain_text():
    assert plain_title("Allow ~~all~~ no origins") == "Allow ~~all~~ no origins"


def test_a_title_opens_no_block():
    assert inline_html("# 1. a\n- b") == "# 1. a - b"


def test_a_row_keeps_the_cells_that_its_header_lacks():
    assert "<td>1 | 2 &lt;b&gt;</td>" in html_of("| a |\n|---|\n| 1 | 2 <b> |")


def test_blocks_and_anchors_keep_their_lines():
    blocks = render_blocks("é[^hash]\n\n- a\n  - b\n- c\n", AROUND, {4: "here"})
    assert [block.line for block in blocks] == [1, 3, 5]
    assert '<li><span id="here"></span>b</li>' in blocks[1].html


@pytest.mark.parametrize(
    ("markdown", "attribute"),
    [
        (f'[a](https://example.com "{AS_MARKDOWN}")', "title"),
        (f"[a](<https://example.com/{AS_MARKDOWN}>)", "href"),
        (f'![a](local.png "{AS_MARKDOWN}")', "title"),
        (f'![a](https://example.com/a.png "{AS_MARKDOWN}")', "title"),
        (f"![{AS_MARKDOWN}](local.png)", "alt"),
        (f"![a](<local{AS_MARKDOWN}>)", "src"),
    ],
)
def test_an_attribute_is_escaped(markdown, attribute):
    html = html_of(markdown)
    assert f'{ESCAPED_IN_ATTRIBUTE}"' in html
    (attributes,) = [attributes for _, attributes in Elements(html).found]
    assert attributes[attribute].endswith(BREAKOUT)


def test_ids_and_the_diagram_script_are_escaped():
    around = Surroundings(footnotes={"a": Footnote(1, BREAKOUT, BREAKOUT)}, diagram_script=BREAKOUT)
    html = blocks_html("x[^a]\n\n[^a]: y\n\n```mermaid\nz\n```", around, {1: BREAKOUT})
    assert html.count(f'="{ESCAPED_IN_ATTRIBUTE}"') == 4


@pytest.mark.parametrize(
    "shape",
    [
        *("{}", "`{}`", "    {}", "```\n{}\n```", "```python\n'{}' # {}\n```", "```mermaid\n{}\n```", "<!-- {} -->"),
        *("[{}](https://example.com)", "![{}](https://example.com)", "![{}](gone.png)", "[^{}]: a\n\n[^{}]"),
        *("| a |\n|-|\n| b | {} |", "[a]: https://example.com '{}'", "{} #1 {}", "https://example.com/{}", "# {}"),
        *("![\\{}](gone.png)", "\\{} #1 \\{}", "\\{}", "[\\{}](https://example.com)", "```{}\na\n```"),
    ],
)
def test_text_is_escaped_wherever_it_stands(shape):
    assert "<x-evil" not in html_of(shape.replace("{}", "<x-evil>"))


def test_entities_stay_as_they_read():
    assert html_of("`&lt;` &amp;lt; https://example.com/?a&amp;lt;b").count("&amp;lt;") == 4
    assert title_html("a > b") == "a &gt; b"


class Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found, self.open = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))
        if tag not in ("br", "hr", "img"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


OUR_ELEMENTS = {
    *("a", "blockquote", "br", "code", "div", "em", "hr", "img", "li", "ol", "p", "pre", "s", "span", "strong"),
    *("kbd", "sub", "sup", "table", "td", "th", "tr", "ul"),
}
PIECES = [
    *"\n\n |`*_[]()<>!\"'\\&#-~:é\ufdd0",
    *("\n\n", "- ", "1. ", "> ", "```", "[^hash]", "[ ] ", "<!--", "-->", "|-|\n", "![", "](", "local", "<img src="),
    *("https://example.com/", "javascript:a", "<script>", "<u onclick=a>", "[!NOTE]\n", "    ", "<kbd>", "</kbd>"),
    *("<details>", "</details>", "<summary>", "</summary>"),
]


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_balanced_html_of_our_own_elements(markdown):
    for html in (blocks_html(markdown, AROUND), html_of(markdown), inline_html(markdown, AROUND), title_html(markdown)):
        elements = Elements(str(html))
        assert elements.open == []
        for tag, attributes in elements.found:
            assert tag in OUR_ELEMENTS and "onclick" not in attributes
            assert attributes.get("href", "page").startswith(("https://", "page", "mailto:"))
