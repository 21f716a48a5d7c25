telemetry: off
extends: [recommended-strict]
apis:
  herald:
    root: ../../openapi/openapi.json
