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
  - Tutorial: index.md
  - concepts.md
  - Publish:
      - guides/adopting.md
      - guides/ci.md
      - guides/site.md
      - guides/own-site.md
      - guides/capabilities.md
      - guides/adrs.md
      - guides/projects.md
      - guides/secrets.md
  - Keep it true:
      - guides/verify.md
      - guides/explain.md
      - guides/audit.md
      - guides/marks.md
      - guides/reviewing.md
  - Ask and write:
      - guides/asking.md
      - guides/agents.md
      - guides/writing-logs.md
      - guides/migrating.md
  - Carry context:
      - guides/register.md
      - guides/transcripts.md
      - guides/handshakes.md
      - guides/episodes.md
  - Reference:
      - reference/commands.md
      - reference/configuration.md
      - reference/diagnostics.md
      - reference/files.md
      - reference/log-format.md
      - reference/status.md
      - reference/references.md
      - reference/marks.md
      - reference/json.md
      - reference/python-api.md
      - reference/judges.md
      - reference/handoffs.md
  - The project:
      - architecture.md
      - performance.md
