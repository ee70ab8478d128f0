# whydocs' own site: the manual, and the project's decisions through the plugin.
site_name: whydocs
site_dir: _site
theme:
  name: material
  font: false
  features: [navigation.sections, content.code.copy]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light mode}
plugins:
  - search
  - whydocs: {section: Why it is like this, strict: true}
markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true}
validation:
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn
nav:
  - Getting started: index.md
  - Guides:
      - adopting.md
      - ci.md
      - site.md
      - reviewing.md
      - writing-logs.md
      - recall.md
      - continuity.md
      - migrating.md
  - Reference:
      - log-format.md
      - commands.md
      - configuration.md
      - diagnostics.md
      - python-api.md
      - architecture.md
      - performance.md
