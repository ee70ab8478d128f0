schema: spec-driven
created: 2026-03-02
