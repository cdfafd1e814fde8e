# Two replicas behind nginx. Put the tokens in .env, and fullchain.pem and privkey.pem in tls/.
name: harmonium

x-replica: &replica
  build: ..
  environment:
    HARMONIUM_TOKENS: ${HARMONIUM_TOKENS:?put HARMONIUM_TOKENS in deploy/.env}
    HARMONIUM_TRIAL_TOKENS: ${HARMONIUM_TRIAL_TOKENS:-}
    HARMONIUM_CORS_ORIGIN: ${HARMONIUM_CORS_ORIGIN:-}
    HARMONIUM_PROXIES: "1"
    HARMONIUM_WORKERS: "2"
    HARMONIUM_WORKER_MEMORY: "2048"
  mem_limit: 6g
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  restart: unless-stopped

# nginx looks the replicas up when it starts, so it restarts when they are recreated.
x-healthy: &healthy
  condition: service_healthy
  restart: true

services:
  harmonium-1: *replica
  harmonium-2: *replica
  nginx:
    image: nginx:stable-alpine
    ports: ["443:8443"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./tls:/etc/harmonium/tls:ro
    read_only: true
    tmpfs: [/var/cache/nginx, /run]  # bodies that nginx buffers stay in memory
    restart: unless-stopped
    depends_on:
      harmonium-1: *healthy
      harmonium-2: *healthy
