{{ scalar("." ~ name) }}:
  image: python:3.13
  inherit:
    default: [tags]
  variables:
    WHYDOCS_SOURCE: {{ scalar(source.requirement) }}
  before_script:
    - python -m pip install "$WHYDOCS_SOURCE"

# No rules, so that it joins the pipelines that the project runs and starts no others.
{{ scalar(name) }}:
  extends: {{ scalar("." ~ name) }}
  stage: {{ scalar(check_stage) }}
  needs: []
  variables:
    GIT_DEPTH: "0"
  script:
    - git fetch origin "${CI_MERGE_REQUEST_TARGET_BRANCH_NAME:-$CI_DEFAULT_BRANCH}"
    - {{ scalar(whydocs ~ " diff --merge-base FETCH_HEAD") }}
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
