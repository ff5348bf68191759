# Debian keeps only the current version of a package, so a pin would soon break the build.
# hadolint global ignore=DL3008

FROM rust:1.95-slim-trixie AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends build-essential cmake pkg-config \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/src/target \
    cargo install --locked --path . --root /out

FROM debian:trixie-slim
# PostgreSQL's programs run the embedded database, and back up any other.
RUN mkdir /etc/postgresql-common \
    && echo 'create_main_cluster = false' > /etc/postgresql-common/createcluster.conf \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends ca-certificates curl postgresql-17 tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --create-home --home-dir /data sdglens
COPY --from=build /out/bin/sdglens /usr/local/bin/sdglens

USER 10001
ENV SDGLENS_DATA_DIR=/data HF_HOME=/data/huggingface SDGLENS_LISTEN=0.0.0.0:8080
VOLUME /data
WORKDIR /data
EXPOSE 8080
HEALTHCHECK --start-period=1m CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8080/healthz"]
# The embedded database's processes need a parent that reaps them.
ENTRYPOINT ["tini", "--", "sdglens"]
CMD ["serve"]
