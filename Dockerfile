# Not built by the project's CI, which has no Docker engine.

FROM rust:1.95-bookworm AS build
COPY . /source
RUN cargo install --locked --profile fast --path /source/api --root /installed

# This image brings the PostgreSQL programs that `serve` and `backup` use.
FROM postgres:17-bookworm
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o postgres -g postgres -m 700 /var/lib/matchbook
COPY --from=build /installed/bin/matchbook /usr/local/bin/
USER postgres
# Every command reads this variable, also under `docker exec`.
ENV MATCHBOOK_DATA_DIR=/var/lib/matchbook
WORKDIR /var/lib/matchbook
VOLUME /var/lib/matchbook
EXPOSE 8080
STOPSIGNAL SIGTERM
ENTRYPOINT ["matchbook"]
CMD ["serve", "--listen", "0.0.0.0:8080"]
