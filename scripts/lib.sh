# shellcheck shell=bash
# What the scripts share. Each runs from the top of the project. What does not depend on the checkout is kept
# in $CACHE, which is safe to delete.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
TOP=$PWD
TARGET=$(realpath -m "${CARGO_TARGET_DIR:-target}")
CACHE=${XDG_CACHE_HOME:-~/.cache}/gridsmith-dev

# Makes the Python environment of this name if there is none, and prints its bin folder.
python_tools() (
    local home=$CACHE/python/$1 packages wanted
    case $1 in
        linters) packages=(ruff mypy numpy) ;;
        kattis) packages=(problemtools bapctools) ;;
        oj) packages=(online-judge-tools setuptools) ;;
        p2d) packages=(p2d) ;;
        dmoj) packages=(dmoj) ;;
        release) packages=(maturin ziglang) ;;
        peers) packages=(networkit opencv-python-headless) ;;
    esac
    wanted="$(python3 --version) ${packages[*]}"
    mkdir -p "$CACHE/python"
    # A second caller waits for the first to finish.
    exec 9> "$home.lock"
    flock 9
    if [[ $(cat "$home/packages" 2> /dev/null) != "$wanted" ]]; then
        python3 -m venv --clear "$home" >&2 || exit
        # Most modules are never imported, so compiling them all would be wasted.
        "$home/bin/pip" install --quiet --disable-pip-version-check --no-compile "${packages[@]}" >&2 || exit
        echo "$wanted" > "$home/packages"
    fi
    echo "$home/bin"
)

# Prints the name of the archive of compiled dependencies that suits this compiler and these manifests.
dependency_archive() {
    echo "$CACHE/dependencies/$({ rustc -vV && cat "$TOP"/Cargo.{toml,lock}; } | sha256sum | cut -c 1-16).tar"
}

# Archives the dev profile's dependencies. gridsmith itself is left out: cargo judges it by file times alone,
# and could take another checkout's build for this one's.
save_dependencies() {
    local archive
    archive=$(dependency_archive)
    [[ ! -e $archive ]] || return 0
    mkdir -p "$CACHE/dependencies"
    find "$CACHE/dependencies" -type f -mtime +7 -delete
    # The POSIX format keeps the fractions of a second that cargo compares.
    tar -c --format=posix -f "$archive.$$" -C "$TARGET" --exclude={'*gridsmith*','cli-*','libcli-*'} \
        debug/{.fingerprint,build,deps}
    mv "$archive.$$" "$archive"
}

# Starts a new target folder with the archived dependencies, if there are any.
restore_dependencies() {
    local archive
    archive=$(dependency_archive)
    if [[ -e $archive && ! -e $1/debug ]]; then
        mkdir -p "$1"
        tar -x -f "$archive" -C "$1"
    fi
}

# Builds the release binary and puts it first on the PATH.
use_release_build() {
    cargo build --release --locked --quiet
    PATH="$TARGET/release:$PATH"
}

# Moves to a new folder outside the project, which is removed at exit.
enter_scratch() {
    SCRATCH=$(mktemp -d)
    LOG=$SCRATCH/log
    trap 'rm -rf "$SCRATCH"' EXIT
    cd "$SCRATCH"
}

# Runs a command that must exit with the given status. Its output is left in $LOG.
expect() {
    local wanted=$1 status=0
    shift
    "$@" > "$LOG" 2>&1 < /dev/null || status=$?
    ((status == wanted)) || fail "exit $status, not $wanted: $*"
}

says() {
    grep -qE -- "$1" "$LOG" || fail "no line matches: $1"
}

fail() {
    tail -n 60 "$LOG"
    echo "FAILED: $1"
    exit 1
}

# Runs each of these functions but the one that $SKIP names, and tells its time.
run_sections() {
    local section started
    for section in "$@"; do
        [[ $section != "${SKIP:-}" ]] || continue
        started=$SECONDS
        "$section"
        echo "ok: $section ($((SECONDS - started)) s)"
    done
}
