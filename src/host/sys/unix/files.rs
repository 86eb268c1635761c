//! What the standard library does not offer of files on every system.

use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::{FileExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

/// A file with no name, in memory where the system can do that.
pub fn anonymous() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(file) = rustix::fs::memfd_create("gridsmith", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(file.into());
    }
    tempfile::tempfile()
}

/// Reads a part of `file` without moving its position, which other processes share.
pub fn read_part(file: &File, offset: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    file.read_exact_at(&mut bytes, offset)?;
    Ok(bytes)
}

/// The length of the longer of the files behind this process's standard output and error.
pub fn longest_output() -> u64 {
    let length = |file| rustix::fs::fstat(file).map_or(0, |stat| stat.st_size as u64);
    length(io::stdout().as_fd()).max(length(io::stderr().as_fd()))
}

/// A new folder in `parent` that only its owner may use.
pub fn private_folder(prefix: &str, parent: &Path) -> io::Result<PathBuf> {
    Ok(tempfile::Builder::new().prefix(prefix).permissions(Permissions::from_mode(0o700)).tempdir_in(parent)?.keep())
}

/// Gives the owner of `folder` the right to empty it.
pub fn unlock_folder(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o700))
}

/// Opens a file to read it, lock it and set its time.
pub fn open_to_touch(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Waits until the file is on the disk.
pub fn sync(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Here an open file can always be replaced.
pub fn is_held_open(_: &Path) -> bool {
    false
}

/// Waits until no other run has its turn in `folder`, and has it for as long as the result is kept.
pub fn take_turn(folder: &Path) -> Option<File> {
    File::open(folder).inspect(|folder| drop(folder.lock())).ok()
}

/// Makes files that are created in `folder` get the group that they would get in `model`.
pub fn inherit_group(model: &Path, folder: &Path) -> io::Result<()> {
    const SETGID: u32 = 0o2000;
    let model = fs::metadata(model)?;
    if model.mode() & SETGID != 0 {
        std::os::unix::fs::chown(folder, None, Some(model.gid()))?;
        fs::set_permissions(folder, Permissions::from_mode(fs::metadata(folder)?.mode() | SETGID))?;
    }
    Ok(())
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

pub fn is_marked_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.permissions().mode() & 0o111 != 0)
}

pub fn is_writable(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::WRITE_OK).is_ok()
}

pub fn is_this_users(file: &Metadata) -> bool {
    file.uid() == rustix::process::geteuid().as_raw()
}

/// Whether a file can be renamed from one folder into the other.
pub fn are_on_one_mount(a: &Path, b: &Path) -> bool {
    let device = |path| fs::metadata(path).map(|found| found.dev()).ok();
    device(a) == device(b) && mount_number(a) == mount_number(b)
}

/// Linux renames nothing from one mount to another, even of the same device.
#[cfg(target_os = "linux")]
fn mount_number(path: &Path) -> Option<u64> {
    use rustix::fs::{AtFlags, CWD, StatxFlags, statx};
    Some(statx(CWD, path, AtFlags::empty(), StatxFlags::MNT_ID).ok()?.stx_mnt_id)
}

#[cfg(not(target_os = "linux"))]
fn mount_number(_: &Path) -> Option<u64> {
    None
}

/// Swaps two folders in one step.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Makes a link at `path` that leads to `target`, which is relative to the link's folder.
pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}
