FROM rust:1.95-bookworm AS build
WORKDIR /build
COPY Cargo.toml Cargo.lock ./
COPY benches/*.rs benches/
COPY src src
COPY web web
# Linked statically, so that the image needs nothing else.
RUN cargo rustc --release --locked --bin stepsize -- -C target-feature=+crt-static

FROM scratch
COPY --from=build /build/target/release/stepsize /stepsize
USER 65532:65532
ENV STEPSIZE_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=2s CMD ["/stepsize", "health"]
ENTRYPOINT ["/stepsize"]
