# A class on a school's server. docs/studio.md says how to run it.
FROM docker.io/library/rust:1-slim
RUN rustup target add wasm32-unknown-unknown && useradd --create-home teacher && install -d -o teacher /data
USER teacher
ENV CARGO_HOME=/home/teacher/.cargo
COPY --chown=teacher . /home/teacher/sketchcade
WORKDIR /home/teacher/sketchcade
# The first start builds the server and downloads the editor, and then prints an address. After that it needs no network.
RUN cargo build --locked && bash -c 'exec 3< <(exec target/debug/sketchcade class /tmp/first); read -r <&3 && kill $!' \
    && rm -r /tmp/first
ENV CARGO_NET_OFFLINE=true
VOLUME /data
EXPOSE 8641
ENTRYPOINT ["target/debug/sketchcade", "class", "/data/class"]
