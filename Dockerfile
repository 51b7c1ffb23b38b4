FROM python:3.12-slim

WORKDIR /source
COPY requirements/run.txt requirements/
RUN pip install --no-cache-dir -r requirements/run.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system canfield \
    && install -d -o canfield -m 700 /data

USER canfield
WORKDIR /data
ENV CANFIELD_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["canfield"]
CMD ["serve", "--host", "0.0.0.0"]
