FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml README.md ./
COPY service service
RUN python -m venv /opt/harmonium && /opt/harmonium/bin/pip install --no-cache-dir .

FROM python:3.11-slim
COPY --from=build /opt/harmonium /opt/harmonium
# /dev/shm stays writable in a read-only container. It holds compiled code and font lists, and no request.
ENV PATH=/opt/harmonium/bin:$PATH \
    TMPDIR=/dev/shm \
    NUMBA_CACHE_DIR=/dev/shm/numba \
    MPLCONFIGDIR=/dev/shm/matplotlib \
    HARMONIUM_HOST=0.0.0.0 \
    HARMONIUM_PORT=8000
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['HARMONIUM_PORT'])); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["harmonium"]
CMD ["serve"]
