# The hub. From the top of the checkout:
#   docker build --file deploy/Dockerfile --tag clawmark-hub .
FROM docker.io/library/rust:1.95-bookworm AS build
# npm fetches the script of the 3D preview.
RUN apt-get update && apt-get install --yes --no-install-recommends npm
WORKDIR /source
COPY . .
RUN cargo build --locked --profile dist --package clawmark-cli

FROM docker.io/library/debian:12-slim
RUN apt-get update \
 && apt-get install --yes --no-install-recommends ca-certificates curl \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --create-home --home-dir /data clawmark
COPY --from=build /source/target/dist/clawmark /usr/local/bin/
USER 10001
ENV CLAWP2P_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --timeout=5s CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/healthz"]
# An engine logs what a container prints, even on a terminal, so a new admin token goes to /data/hub/admin-token.
ENTRYPOINT ["clawmark", "hub", "--save-token"]
CMD ["--listen=0.0.0.0:8080"]
