//! What the standard library does not offer of files on every system.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::windows::fs::{FileExt, OpenOptionsExt};
use std::os::windows::io::{AsHandle, BorrowedHandle};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_DELETE_ON_CLOSE;

/// How long a virus scanner or an indexer may keep a file that has just been written.
const SCAN_TIME: Duration = Duration::from_secs(2);

/// How long another run may keep its turn in a folder.
const TURN_TIME: Duration = Duration::from_secs(60);

/// Tries again, for as long as `patience`, while the error is one of `passing`.
fn patiently<T>(patience: Duration, passing: &[u32], attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    let started = Instant::now();
    loop {
        match attempt() {
            Err(error) if is_one_of(&error, passing) && started.elapsed() < patience => {
                std::thread::sleep(Duration::from_millis(20))
            }
            result => return result,
        }
    }
}

fn is_one_of(error: &io::Error, codes: &[u32]) -> bool {
    error.raw_os_error().is_some_and(|code| codes.contains(&(code as u32)))
}

/// A file that goes away with its last handle.
pub fn anonymous() -> io::Result<File> {
    tempfile::tempfile()
}

/// Reads a part of `file`. That moves its position, so no program may be writing to it.
pub fn read_part(file: &File, offset: u64, length: u64) -> io::Result<Vec<u8>> {
    let (mut bytes, mut done) = (vec![0; length as usize], 0);
    while done < bytes.len() {
        match file.seek_read(&mut bytes[done..], offset + done as u64)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            read => done += read,
        }
    }
    Ok(bytes)
}

/// The length of the longer of the files behind this process's standard output and error.
pub fn longest_output() -> u64 {
    let length = |stream: BorrowedHandle| Some(File::from(stream.try_clone_to_owned().ok()?).metadata().ok()?.len());
    length(io::stdout().as_handle()).max(length(io::stderr().as_handle())).unwrap_or(0)
}

/// A new folder in `parent`, with the rights that it inherits. A user's folder for temporary files is private.
pub fn private_folder(prefix: &str, parent: &Path) -> io::Result<PathBuf> {
    Ok(tempfile::Builder::new().prefix(prefix).tempdir_in(parent)?.keep())
}

/// A folder that is marked read-only can still be emptied.
pub fn unlock_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Opens a file to read it, lock it and, where it may be written, set its time.
pub fn open_to_touch(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path).or_else(|_| File::open(path))
}

/// Waits until the file is on the disk.
pub fn sync(path: &Path) -> io::Result<()> {
    patiently(SCAN_TIME, &[ERROR_SHARING_VIOLATION], || File::options().write(true).open(path))?.sync_all()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // A folder never takes the place of another, however long one waits.
    let patience = if to.is_dir() { Duration::ZERO } else { SCAN_TIME };
    patiently(patience, &[ERROR_SHARING_VIOLATION, ERROR_ACCESS_DENIED], || fs::rename(from, to))
}

/// Whether another program keeps the file open, so that it may not be replaced.
pub fn is_held_open(path: &Path) -> bool {
    let alone =
        patiently(SCAN_TIME, &[ERROR_SHARING_VIOLATION], || File::options().read(true).share_mode(0).open(path));
    alone.is_err_and(|error| is_one_of(&error, &[ERROR_SHARING_VIOLATION]))
}

/// Waits until no other run has its turn in `folder`, and has it for as long as the result is kept.
pub fn take_turn(folder: &Path) -> Option<File> {
    let mut alone = File::options();
    alone.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    patiently(TURN_TIME, &[ERROR_SHARING_VIOLATION], || alone.open(folder.join(".gridsmith-turn"))).ok()
}

/// Files have no group here.
pub fn inherit_group(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}

/// Files have no such mark here. A zip keeps it.
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn is_marked_executable(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}

/// Only a write can tell.
pub fn is_writable(_: &Path) -> bool {
    true
}

/// The rights on another user's folder keep it from being removed.
pub fn is_this_users(_: &Metadata) -> bool {
    true
}

/// Another drive that is mounted in a folder is a link, which a real path has followed.
pub fn are_on_one_mount(a: &Path, b: &Path) -> bool {
    a.components().next() == b.components().next()
}

/// Windows cannot swap two folders in one step.
pub fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Copies `target`, which is relative to the folder of `path`. Most users of Windows may not make links.
pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::fs::copy(path.with_file_name("").join(target), path).map(drop)
}
