# To be sourced: makes the `cargo` on the path one that can build for these targets.
targets=(wasm32-unknown-unknown x86_64-pc-windows-msvc aarch64-apple-darwin)

if ! timeout 120 rustup target add "${targets[@]}" 2>/dev/null; then
    # A standard library fits only the compiler that built it, so that comes from conda-forge too.
    toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/gomaze-ci/rust-1.96
    if [ ! -e "$toolchain/complete" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "rustup cannot add ${targets[*]}, and there is no micromamba to fetch them" >&2
            exit 1
        fi
        micromamba create -y -q -p "$toolchain" -c conda-forge rust=1.96 "${targets[@]/#/rust-std-}"
        touch "$toolchain/complete"
    fi
    export PATH=$toolchain/bin:$PATH
fi
