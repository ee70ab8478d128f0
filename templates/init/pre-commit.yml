- repo: {{ scalar(source.url) }}
  rev: {{ scalar(source.revision or "HEAD") }}
  hooks:
    - id: whydocs-decisions
{% if source.with_formats %}
      additional_dependencies: [pypandoc-binary]
{% endif %}
{% if name != "whydocs" %}
      name: {{ scalar(name) }}
      entry: {{ scalar(whydocs ~ " decisions --strict --check") }}
{% endif %}
