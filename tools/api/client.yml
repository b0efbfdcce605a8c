# For openapi-python-client, which reads an answer as text only if its type starts with `text/`.
content_type_overrides:
  application/openmetrics-text: text/plain
  application/x-ndjson: text/plain
  image/svg+xml: text/plain
post_hooks: []
