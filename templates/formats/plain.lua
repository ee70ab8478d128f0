-- A pandoc filter. It leaves only what plain Markdown can say, so that no part of a record comes out as HTML.

local field_names = { status = "Status", date = "Date", revdate = "Date", deciders = "Deciders", tags = "Tags" }

local function labelled(label, value)
  return pandoc.Para(pandoc.Inlines({ pandoc.Strong(label), ":", pandoc.Space() }) .. value)
end

local notices = pandoc.List({ "admonition", "attention", "caution", "danger", "important", "note", "tip", "warning" })

function Div(div)
  local kind = div.classes[1]
  if kind == "title" and notices:includes(pandoc.utils.stringify(div):lower()) then return {} end
  return notices:includes(kind) and pandoc.BlockQuote(div.content) or div.content
end

function Span(span) return span.content end
function Figure(figure) return figure.content end
function Image(image) return pandoc.Image(image.caption, image.src) end

function Link(link)
  -- AsciiDoc's reference to another file comes as "#0004-cache.adoc#part".
  local target = link.target:gsub("^#(.*%.adoc)", "%1"):gsub("#$", "")
  return pandoc.Link(link.content, target)
end

-- AsciiDoc's code comes word by word, which would tear a tag apart.
function Inlines(inlines)
  for place = #inlines - 2, 1, -1 do
    if inlines[place].t == "Code" and inlines[place + 1].t == "Space" and inlines[place + 2].t == "Code" then
      inlines[place] = pandoc.Code(inlines[place].text .. " " .. inlines[place + 2].text)
      inlines:remove(place + 1)
      inlines:remove(place + 1)
    end
  end
  return inlines
end

function DefinitionList(list)
  local blocks = pandoc.Blocks({})
  for _, item in ipairs(list.content) do
    local definition = pandoc.Blocks({})
    for _, part in ipairs(item[2]) do definition:extend(part) end
    local is_text = definition[1] and (definition[1].t == "Para" or definition[1].t == "Plain")
    blocks:insert(labelled(item[1], is_text and definition:remove(1).content or pandoc.Inlines({})))
    blocks:extend(definition)
  end
  return blocks
end

-- A cell of a Markdown table holds one line.
function Table(whole)
  local simple = pandoc.utils.to_simple_table(whole)
  local function flatten(row)
    for place, cell in ipairs(row) do
      local line = pandoc.utils.blocks_to_inlines(cell, { pandoc.Space() })
      row[place] = { pandoc.Plain(line:walk({ LineBreak = pandoc.Space, SoftBreak = pandoc.Space })) }
    end
  end
  flatten(simple.headers)
  for _, row in ipairs(simple.rows) do flatten(row) end
  return pandoc.utils.from_simple_table(simple)
end

-- AsciiDoc keeps the title and the attributes apart from the text.
function Pandoc(document)
  local top = pandoc.Blocks({})
  if document.meta.title then
    top:insert(pandoc.Header(1, document.meta.title))
    document = document:walk({ Header = function(header) return pandoc.Header(header.level + 1, header.content) end })
  end
  local keys = pandoc.List({})
  for key in pairs(document.meta) do keys:insert(key) end
  keys:sort()
  for _, key in ipairs(keys) do
    local name = field_names[key] or key:match("^supersede.*")
    if name then top:insert(labelled(name, pandoc.Inlines(pandoc.utils.stringify(document.meta[key])))) end
  end
  return pandoc.Pandoc(top .. document.blocks)
end
