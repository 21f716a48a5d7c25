# Nothing that a client sends makes a health check fail, and a WebSocket's success is a 101.
../../openapi/openapi.json:
  operation-4xx-response:
    - '#/paths/~1healthz/get/responses'
    - '#/paths/~1readyz/get/responses'
  operation-2xx-response:
    - '#/paths/~1v1~1bell~1games~1{id}~1socket/get/responses'
