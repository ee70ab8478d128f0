{{ scalar("." ~ name) }}:
  image: python:3.13
  inherit:
    default: [tags]
  variables:
    WHYDOCS_SOURCE: {{ scalar(source.requirement) }}
    GIT_DEPTH: "0" # the history tells what a tag meant, and dates what has no date
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.whydocs-cache # GitLab keeps only what is inside the project's folder
  cache:
    key: $CI_JOB_NAME_SLUG
    paths: [.whydocs-cache/whydocs]
  before_script:
    # What git ignores is no part of the change.
    - mkdir -p "$XDG_CACHE_HOME" && echo '*' > "$XDG_CACHE_HOME/.gitignore"
    - python -m pip install "$WHYDOCS_SOURCE"

{{ scalar(name) }}:
  extends: {{ scalar("." ~ name) }}
  stage: {{ scalar(check_stage) }}
  needs: []
{% if merge_requests == "none" %}
  # Turn these rules on once other jobs run in merge request pipelines. Before that, a merge request would get
  # a pipeline with this job alone, and its result would stand for the whole merge request.
  # rules:
  #   - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  #   - if: $CI_COMMIT_BRANCH || $CI_COMMIT_TAG
{% else %}
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
{% if merge_requests == "jobs" %}
    # One pipeline for a push to a merge request's branch, not two.
    - if: $CI_OPEN_MERGE_REQUESTS && $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH
      when: never
{% endif %}
    - if: $CI_COMMIT_BRANCH || $CI_COMMIT_TAG
{% endif %}
  script:
    # GitLab names a merge request's base. Fetching it would be wrong in a fork, whose origin is the fork.
    - BASE="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    - |
      if [ -z "$BASE" ]; then
        git fetch origin "${CI_MERGE_REQUEST_TARGET_BRANCH_NAME:-$CI_DEFAULT_BRANCH}"
        BASE=FETCH_HEAD
      fi
    # Two merge requests that each passed can bend a reference once both are merged.
    - |
      if [ "$CI_COMMIT_BRANCH" = "$CI_DEFAULT_BRANCH" ] && git cat-file -e "$CI_COMMIT_BEFORE_SHA" 2>/dev/null; then
        BASE="$CI_COMMIT_BEFORE_SHA"
      fi
    - mkdir -p .whydocs-report && echo '*' > .whydocs-report/.gitignore
    - {{ scalar(whydocs ~ ' diff --annotate gitlab --merge-base "$BASE" > .whydocs-report/lines.json') }}
    - {{ scalar(whydocs ~ ' diff --strict --merge-base "$BASE" > .whydocs-report/report.md || FAILED=1') }}
    - cat .whydocs-report/report.md
    - {{ scalar(whydocs ~ " decisions --strict --check") }}
    - test -z "$FAILED"
  artifacts:
    when: always
    paths: [.whydocs-report/report.md]
    reports:
      codequality: .whydocs-report/lines.json
  # A job's own token may not comment. For one comment that is kept up to date, put a project access token
  # (role Reporter, scope api) in the masked variable WHYDOCS_COMMENT_TOKEN. A fork's pipeline does without.
  after_script:
    - |
      python -I - <<'END'
      import json, os, pathlib, sys, urllib.parse, urllib.request

      env = os.environ.get
      report = pathlib.Path(".whydocs-report/report.md")
      text = report.read_text(encoding="utf-8") if report.exists() else ""
      project, _, number = env("CI_OPEN_MERGE_REQUESTS", "").split(",")[0].partition("!")
      project = env("CI_MERGE_REQUEST_PROJECT_ID", project)
      number = env("CI_MERGE_REQUEST_IID", number)
      if not (text and number and env("WHYDOCS_COMMENT_TOKEN")) or env("CI_COMMIT_BRANCH") == env("CI_DEFAULT_BRANCH"):
          sys.exit()

      def call(method, path, body=None):
          data = body and urllib.parse.urlencode({"body": body}).encode()
          request = urllib.request.Request(f"{env('CI_API_V4_URL')}/{path}", data, method=method)
          request.add_unredirected_header("PRIVATE-TOKEN", env("WHYDOCS_COMMENT_TOKEN"))
          return json.load(urllib.request.urlopen(request, timeout=30))

      mark = "<!-- {{ name }} -->"
      notes = f"projects/{urllib.parse.quote(project, safe='')}/merge_requests/{number}/notes"
      me = call("GET", "user")["id"]
      page = 1
      while found := call("GET", f"{notes}?per_page=100&page={page}"):
          for note in found:
              if note["author"]["id"] == me and note["body"].startswith(mark):
                  call("PUT", f"{notes}/{note['id']}", f"{mark}\n{text}")
                  sys.exit()
          page += 1
      if "\n### " in text:  # a report with no section starts no comment
          call("POST", notes, f"{mark}\n{text}")
      END
{% if publishes %}

pages:
  extends: {{ scalar("." ~ name) }}
  stage: {{ scalar(pages_stage) }}
  needs:
    - {{ scalar(name) }}
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - rm -rf public # Pages serves this folder, so it must hold the site alone
    - {{ scalar(whydocs ~ ' site --out "$CI_PROJECT_DIR/public" --strict --site-url "${CI_PAGES_URL%/}/"') }}
  artifacts:
    paths: [public]
{% endif %}
