# shellcheck shell=bash disable=SC2154
# Other Rusts than the usual one: from rustup, or where it cannot download, from conda-forge.
# Each `use_` function holds for the rest of the script that calls it.

# conda-forge's newest Rust that has a standard library for each of these targets.
CONDA_RUST=1.96.0
CONDA_TARGETS=(wasm32-unknown-unknown x86_64-pc-windows-msvc aarch64-apple-darwin)

# A blocked download can hang, so it has a limit, and after one has hung no other is tried for an hour.
try_rustup() {
    local status=0 hung=$cache/rustup-hung
    [ -z "$(find "$hung" -mmin -60 2>/dev/null)" ] || return 1
    timeout 120 rustup "$@" || status=$?
    if [ $status = 124 ]; then mkdir -p "$cache" && touch "$hung"; fi
    return $status
}

has_target() { [ -d "$(rustc --print target-libdir --target "$1")" ]; }

# use_conda_rust VERSION
use_conda_rust() {
    local home=$cache/rust-$1 packages=("rust=$1") target
    if [ "$1" = $CONDA_RUST ]; then
        packages+=("rust-src=$1")
        for target in "${CONDA_TARGETS[@]}"; do packages+=("rust-std-$target=$1"); done
    fi
    if [ ! -e "$home/installed" ]; then
        command -v micromamba >/dev/null || fail "rustup could not download Rust, and there is no micromamba to try"
        rm -rf "$home"
        micromamba create --yes --quiet --prefix "$home" --override-channels --channel conda-forge "${packages[@]}"
        touch "$home/installed"
    fi
    PATH=$home/bin:$PATH
}

# use_rustup_rust VERSION: fails if rustup neither has it nor can get it.
use_rustup_rust() {
    if ! RUSTUP_AUTO_INSTALL=0 rustup which --toolchain "$1" cargo >/dev/null 2>&1; then
        try_rustup toolchain install "$1" --profile minimal --no-self-update || return 1
    fi
    local cargo
    cargo=$(rustup which --toolchain "$1" cargo) || return 1
    PATH=$(dirname "$cargo"):$PATH
}

# use_rust_for TARGET...: a Rust that has these targets. From conda-forge it has only CONDA_TARGETS.
use_rust_for() {
    local target missing=()
    for target; do has_target "$target" || missing+=("$target"); done
    if [ ${#missing[@]} = 0 ] || try_rustup target add "${missing[@]}"; then return; fi
    use_conda_rust $CONDA_RUST
    # In the usual folder, the two compilers would rebuild each other's work.
    build_in_cache conda "${@/#/--target=}"
}
