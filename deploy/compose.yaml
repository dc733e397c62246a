name: stepsize

x-replica: &replica
  build: ..
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  mem_limit: 1g
  # Longer than --queue-timeout and --work-timeout together, so that a deploy cuts no request short.
  stop_grace_period: 60s
  environment:
    STEPSIZE_LOG_FORMAT: json
    # These are passed on only if they are set where Compose runs.
    STEPSIZE_API_KEY:
    STEPSIZE_PUBLIC:
    STEPSIZE_PUBLIC_REVEAL:
    STEPSIZE_CORS_ORIGIN:

services:
  replica-1: *replica
  replica-2: *replica
  nginx:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports: ["8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    depends_on:
      replica-1: { condition: service_healthy }
      replica-2: { condition: service_healthy }
