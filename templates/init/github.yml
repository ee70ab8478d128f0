{% macro prepare(job) %}
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the history tells what a tag meant, and dates what has no date
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install whydocs
        run: python -m pip install "$WHYDOCS_SOURCE"
      - name: Keep what whydocs has read and built
        uses: actions/cache@v5
        with:
          path: ~/.cache/whydocs
          key: {{ name }}-{{ job }}-{{ "${{ github.sha }}" }}
          restore-keys: {{ name }}-{{ job }}-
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
{{ prepare("check") }}
      - name: Annotate bad tags
        run: {{ scalar(whydocs ~ " lint --strict") }}
      # A pull request is checked out as a merge, whose first parent is its base.
      - name: Annotate the code that decisions are behind
        if: {{ "${{ !cancelled() && github.event_name == 'pull_request' }}" }}
        run: {{ scalar(whydocs ~ " diff --annotate github HEAD^1") }}
      - name: Summarize the decisions
        if: {{ "${{ !cancelled() && github.event_name == 'pull_request' }}" }}
        shell: bash # with pipefail
        run: {{ scalar(whydocs ~ ' diff --strict HEAD^1 | tee "$RUNNER_TEMP/report.md" >> "$GITHUB_STEP_SUMMARY"') }}
      - uses: actions/upload-artifact@v6
        if: {{ "${{ !cancelled() && github.event_name == 'pull_request' }}" }}
        continue-on-error: true
        with:
          name: report
          path: {{ "${{ runner.temp }}/report.md" }}
          overwrite: true
          retention-days: 1
      # Two pull requests that each passed can bend a reference once both are merged.
      - name: Check the references that this push brought together
        if: github.event_name == 'push' && !github.event.created && !github.event.forced
        env:
          BEFORE: {{ "${{ github.event.before }}" }}
        run: {{ scalar(whydocs ~ ' diff --strict "${BEFORE:-HEAD^1}" >> "$GITHUB_STEP_SUMMARY"') }}
      - name: Check that the decision pages are up to date
        run: {{ scalar(whydocs ~ " decisions --strict --check") }}

  # The only job that may write to the pull request. It checks nothing out and installs nothing.
  # A fork's run may not comment, and has the annotations and the summary.
  comment:
    if: {{ "${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}" }}
    needs: check
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    concurrency: {{ name }}-comment-{{ "${{ github.event.number }}" }}
    steps:
      - uses: actions/download-artifact@v7
        continue-on-error: true
        with:
          name: report
      - name: Write or update the comment
        continue-on-error: true
        env:
          GH_TOKEN: {{ "${{ github.token }}" }}
          NUMBER: {{ "${{ github.event.number }}" }}
          MARK: <!-- {{ name }} -->
        run: |
          test -s report.md || exit 0
          issues="repos/$GITHUB_REPOSITORY/issues"
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id'
          ids=$(gh api --paginate "$issues/$NUMBER/comments" --jq "$ours")
          { echo "$MARK"; cat report.md; } > comment.md
          if [ -n "$ids" ]; then
            gh api --silent --method PATCH "$issues/comments/${ids%%[!0-9]*}" --field body=@comment.md
          elif grep -q '^### ' report.md; then # a report with no section starts no comment
            gh api --silent "$issues/$NUMBER/comments" --field body=@comment.md
          fi
{% if publishes %}

  build:
    if: github.event_name == 'push'
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
{{ prepare("site") }}
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the site
        env:
          SITE_URL: {{ "${{ steps.pages.outputs.base_url }}" }}
        run: {{ scalar(whydocs ~ ' site --out "$RUNNER_TEMP/site" --strict --site-url "$SITE_URL/"') }}
      - uses: actions/upload-pages-artifact@v5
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
        uses: actions/deploy-pages@v5
{% endif %}
