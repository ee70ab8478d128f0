- repo: {{ scalar(source.url) }}
  rev: {{ scalar(source.revision or "HEAD") }}
  hooks:
    - id: whydocs-decisions
{% if name != "whydocs" %}
      name: {{ scalar(name) }}
      entry: {{ scalar(whydocs ~ " decisions --strict --check") }}
{% endif %}
