# shellcheck shell=bash disable=SC2154
# Building, and finding what was built. Every path comes from cargo's report, as its layout changes.

# report CARGO_BUILD_OPTION...: builds, and prints a line of JSON for each crate.
report() {
    debian jq >&2
    cargo build --locked --message-format json-render-diagnostics "$@"
}

# programs CARGO_BUILD_OPTION...: builds, and prints the folder that the programs are in.
programs() {
    local json
    json=$(report "$@")
    dirname "$(jq -ers 'first(.[].executable | strings)' <<<"$json")"
}

# target_folder: prints where cargo builds.
target_folder() {
    debian jq >&2
    cargo metadata --no-deps --format-version 1 | jq -er .target_directory
}

# loose_arguments CRATE...: builds the library, and prints the arguments with which rustc finds those crates,
# one a line.
loose_arguments() {
    local json
    json=$(report --package sketchcade --lib)
    jq -r '
        ("-L" + .linked_paths[]?),
        (select(.filenames and .target.kind != ["custom-build"]) | .target.name as $name | .filenames[]
            | "-Ldependency=" + sub("/[^/]*$"; ""),
              (select($name | IN($ARGS.positional[])) | "--extern=\($name)=" + .))' --args "$@" <<<"$json" | sort -u
    printf '%s\n' --edition=2024 -Coverflow-checks=on
}

# build_in_cache NAME [--target TARGET]...: gives the rest of the script a build folder of its own.
build_in_cache() {
    export CARGO_TARGET_DIR=$cache/build/$1
    local stamp=$cache/build/$1.checkout
    # Cargo goes by the files' times, so it could take another checkout's build for this one's.
    if [ -d "$CARGO_TARGET_DIR" ] && [ "$(cat "$stamp")" != "$root" ]; then
        cargo clean --quiet --package=sketchcade{,-engine,-desktop,-command,-runner,-studio,-web} "${@:2}"
    fi
    mkdir -p "$cache/build"
    echo "$root" >"$stamp"
}
