# Both look at the whole project on every commit: deleting or archiving one log can break a reference in another.
- id: whydocs-decisions
  name: whydocs decisions
  description: Fails on a bad tag, a secret in a log, or decision pages that are out of date.
  entry: whydocs decisions --strict --check
  language: python
  pass_filenames: false
  always_run: true
- id: whydocs-lint
  name: whydocs lint
  description: Fails on a bad tag or a secret in a log. For projects that do not commit decision pages.
  entry: whydocs lint --strict
  language: python
  pass_filenames: false
  always_run: true
