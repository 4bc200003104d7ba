# The headless server. From the project's root:
#   docker build -f server/deploy/Dockerfile -t tickwire .

FROM debian:12-slim AS build
WORKDIR /src
COPY scripts/install scripts/packages.txt scripts/
RUN scripts/install build
COPY . .
RUN cmake -S . -B build -G Ninja -DTICKWIRE_CLIENT=OFF -DTICKWIRE_TESTS=OFF \
    && cmake --build build --target tickwire-server tickwire-admin

FROM debian:12-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        libcapnp-0.9.2 libenet7 libfmt9 libmicrohttpd12 libprometheus-cpp-core1.0 \
        libsodium23 libsqlite3-0 libtomlplusplus3 libutf8proc2 \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 10001 -g 10001 /data
COPY --from=build /src/build/bin/tickwire-server /src/build/bin/tickwire-admin /usr/local/bin/

USER 10001:10001
WORKDIR /data
VOLUME /data
# Unlike --key-file in CMD, this keeps the server's key in the volume whatever options are passed.
ENV XDG_CONFIG_HOME=/data
EXPOSE 7777/udp
ENTRYPOINT ["tickwire-server"]
CMD ["--save", "/data/world.db"]
