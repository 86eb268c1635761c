//! The variables that programs and compilers are given.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use super::scratch::Scratch;
use crate::sys;

/// These list the folders in which a C compiler looks.
const SEARCH_PATHS: [&str; 5] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH"];

/// These change what other compilers do.
const SETTINGS: [&str; 4] = ["CLASSPATH", "JAVA_HOME", "JDK_JAVAC_OPTIONS", "GOFLAGS"];

/// The user's variables that decide a build. Compilers run in a scratch folder, so search paths are made absolute.
pub fn for_compilers() -> impl Iterator<Item = (&'static str, OsString)> {
    let anchored = |name| {
        let folders: Vec<PathBuf> = std::env::split_paths(&std::env::var_os(name)?).collect();
        let folders = folders.iter().filter_map(|folder| std::path::absolute(folder).ok());
        Some((name, std::env::join_paths(folders).ok()?))
    };
    let settings = SETTINGS.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
    SEARCH_PATHS.into_iter().filter_map(anchored).chain(settings)
}

/// Sets the variables of a helper whose programs run in `scratch`.
pub fn set(helper: &mut Command, scratch: &Scratch) {
    helper.env("TMPDIR", &scratch.work).env("ASAN_OPTIONS", "detect_leaks=0");
    // The helper keeps a file of its own there, which must outlast the emptying of the working folder.
    let [(temporary, _), _] = scratch.stand_ins();
    helper.envs(sys::TEMPORARY_VARIABLES.map(|name| (name, &temporary)));
    // Java cannot name a class file in Korean, nor Python print it, under a locale that is not UTF-8.
    helper.env("LC_ALL", sys::UTF8_LOCALE);
    // Writing each line at once could make a right program too slow.
    helper.env_remove("PYTHONUNBUFFERED");
    // GCC then lists the headers that it reads for the cache, whatever flags a config gives it.
    helper.env("SUNPRO_DEPENDENCIES", "headers.d");
}
