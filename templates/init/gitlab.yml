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
    - {{ scalar(whydocs ~ ' diff --strict --merge-base "$BASE"') }}
    - {{ scalar(whydocs ~ " decisions --strict --check") }}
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
