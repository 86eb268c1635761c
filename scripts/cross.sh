# shellcheck shell=bash disable=SC2034
# Building for other systems from Debian, and running what is built for Windows under Wine. It follows lib.sh.

WINDOWS=x86_64-pc-windows-gnu

# Makes a conda-forge environment if there is none, and prints its folder: conda_folder NAME ARGUMENT...
conda_folder() {
    local home=$CACHE/conda/$1
    if [[ $(cat "$home/packages" 2> /dev/null) != "${*:2}" ]]; then
        rm -rf "$home"
        micromamba create --quiet --yes --prefix "$home" --channel conda-forge "${@:2}" >&2 || return
        echo "${*:2}" > "$home/packages"
    fi
    echo "$home"
}

# Lets cargo build for these targets when it is given "${STD[@]}". Where rustup cannot download their standard
# libraries, those are built from conda-forge's copy of the source.
use_targets() {
    local sources
    STD=()
    ! rustup target add "$@" &> /dev/null || return 0
    sources=$(conda_folder rust-src --no-deps "rust-src=$(rustc --version | cut -d ' ' -f 2)")
    export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$sources/lib/rustlib/src/rust/library
    STD=(-Zbuild-std)
}

# Prepares a Wine of its own in $SCRATCH, with these conda-forge packages for Windows on its PATH.
use_wine() {
    local tools folder
    export WINEPREFIX=$SCRATCH/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winedbg.exe= WINEPATH='' LC_ALL=C.UTF-8
    tools=$(conda_folder "windows-$#" --platform win-64 "$@")
    for folder in . Library/bin Library/mingw-w64/bin Library/lib/jvm/bin; do
        WINEPATH+="Z:$(realpath -m "$tools/$folder" | tr / '\134');"
    done
    mkdir -p "$WINEPREFIX" "$SCRATCH/bin"
    # Debian's Wine has no preloader, so a heap at a random place can lie where Windows has a fixed page.
    printf '#!/bin/sh\nexec setarch -R %s "$@"\n' "$(command -v wine)" | install /dev/stdin "$SCRATCH/bin/wine"
    PATH=$SCRATCH/bin:$PATH
    # Otherwise Wine starts afresh for each command.
    wineserver --persistent=60
    trap 'wineserver --kill; wineserver --wait; rm -rf "$SCRATCH"' EXIT
    wine winecfg -v win10 &> /dev/null
    # Wine 8 lacks this library, from which Rust's takes its random numbers.
    x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" -x c - << 'END'
char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long length) { return SystemFunction036(bytes, length); }
END
}
