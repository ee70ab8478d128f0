{% macro install() %}
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install whydocs
        run: python -m pip install "$WHYDOCS_SOURCE"
{%- endmacro %}
name: {{ scalar(name) }}

on:
  pull_request:
  push:
    branches:
      - {{ scalar(branch) }}

permissions:
  contents: read

env:
  WHYDOCS_SOURCE: {{ scalar(source.requirement) }}

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2 # a pull request is checked out as a merge, whose first parent is its base
          persist-credentials: false
{{ install() }}
      - name: Summarize the decisions that changed
        if: github.event_name == 'pull_request'
        run: {{ scalar(whydocs ~ ' diff HEAD^1 >> "$GITHUB_STEP_SUMMARY"') }}
      - name: Annotate bad tags
        run: {{ scalar(whydocs ~ " lint --strict") }}
      - name: Check that the decision pages are up to date
        run: {{ scalar(whydocs ~ " decisions --strict --check") }}
{% if publishes %}

  build:
    if: github.event_name == 'push'
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
{{ install() }}
      - id: pages
        uses: actions/configure-pages@v5
      - name: Build the site
        env:
          SITE_URL: {{ "${{ steps.pages.outputs.base_url }}" }}
        run: {{ scalar(whydocs ~ ' site --out "$RUNNER_TEMP/site" --strict --site-url "$SITE_URL/"') }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: {{ "${{ runner.temp }}/site" }}

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: {{ "${{ steps.deploy.outputs.page_url }}" }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
{% endif %}
