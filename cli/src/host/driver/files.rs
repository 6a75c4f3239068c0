//! The calls that touch files.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use planward_core::{Bytes, Failure, FileKind, Outcome};

use crate::host::nonce;
use crate::os;

pub fn path(bytes: &Bytes) -> Cow<'_, Path> {
    os::path(&bytes.0)
}

/// Makes a call, and names the verb and the path if it fails.
pub fn at(place: &Bytes, verb: &str, call: impl FnOnce(&Path) -> io::Result<Outcome>) -> Outcome {
    call(&path(place)).unwrap_or_else(|error| Outcome::Failed {
        failure: failure(&error),
        message: format!("cannot {verb} {place}: {error}"),
    })
}

fn failure(error: &io::Error) -> Failure {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename => Failure::NotFound,
        ErrorKind::AlreadyExists | ErrorKind::DirectoryNotEmpty => Failure::Exists,
        _ => Failure::Other,
    }
}

pub fn read(path: &Path, limit: u32) -> io::Result<Outcome> {
    let file = File::open(path)?;
    let mut contents = Vec::with_capacity(file.metadata()?.len().min(limit.into()) as usize);
    file.take(limit.into()).read_to_end(&mut contents)?;
    Ok(Outcome::Contents { contents: contents.into() })
}

pub fn list(path: &Path) -> io::Result<Outcome> {
    let names = fs::read_dir(path)?.map(|entry| Ok(entry?.file_name().into_encoded_bytes().into()));
    Ok(Outcome::Names { names: names.collect::<io::Result<_>>()? })
}

pub fn stat(path: &Path) -> io::Result<Outcome> {
    let metadata = fs::symlink_metadata(path)?;
    let kind = match metadata.file_type() {
        kind if kind.is_dir() => FileKind::Folder,
        kind if kind.is_symlink() => FileKind::Link,
        _ => FileKind::File,
    };
    Ok(Outcome::Info { kind, modified_at: super::timestamp(metadata.modified()?) })
}

pub fn replace(path: &Path, contents: &[u8], durable: bool) -> io::Result<Outcome> {
    Replacement::write(path, contents, durable)?.put_in_place()?;
    if durable {
        sync_folder_of(path);
    }
    Ok(Outcome::Done)
}

/// A file's new contents, in a temporary file beside it that goes if it is not put in place.
pub struct Replacement {
    path: PathBuf,
    temporary: Option<PathBuf>,
}

impl Replacement {
    pub fn write(path: &Path, contents: &[u8], durable: bool) -> io::Result<Self> {
        let temporary = make_parent(path)?.join(format!(".planward-{}.tmp", nonce()));
        let mut file = File::create_new(&temporary)?;
        let replacement = Self { path: path.into(), temporary: Some(temporary) };
        if let Some(old) = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(contents)?;
        if durable {
            file.sync_all()?;
        }
        Ok(replacement)
    }

    pub fn put_in_place(mut self) -> io::Result<Outcome> {
        self.temporary.iter().try_for_each(|temporary| fs::rename(temporary, &self.path))?;
        self.temporary = None;
        Ok(Outcome::Done)
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        let _ = self.temporary.take().map(fs::remove_file);
    }
}

/// Some file systems cannot sync a folder. The file's contents are safe either way.
pub fn sync_folder_of(path: &Path) {
    let _ = File::open(path.parent().unwrap_or(path)).and_then(|folder| folder.sync_all());
}

pub fn append(path: &Path, contents: &[u8]) -> io::Result<Outcome> {
    make_parent(path)?;
    let mut file = File::options().append(true).create(true).open(path)?;
    file.write_all(contents)?;
    file.sync_data().map(|()| Outcome::Done)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<Outcome> {
    make_parent(to)?;
    os::rename(from, to).map(|()| Outcome::Done)
}

pub fn remove(path: &Path, recursive: bool) -> io::Result<Outcome> {
    let removed = fs::symlink_metadata(path).and_then(|metadata| match (metadata.is_dir(), recursive) {
        (false, _) => fs::remove_file(path),
        (true, false) => fs::remove_dir(path),
        (true, true) => fs::remove_dir_all(path),
    });
    match removed {
        Err(error) if failure(&error) != Failure::NotFound => Err(error),
        _ => Ok(Outcome::Done),
    }
}

pub fn make_dir(path: &Path) -> io::Result<Outcome> {
    fs::create_dir(path).map(|()| Outcome::Done)
}

fn make_parent(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map(|()| folder)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn replacing_keeps_permissions_and_follows_no_link() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();
        replace(&file, b"new", true).unwrap();
        replace(&link, b"other", false).unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_failure_names_the_path() {
        let Outcome::Failed { failure, message } = at(&"/dev/null/x".into(), "list", list) else { panic!() };
        assert_eq!(failure, Failure::NotFound);
        assert!(message.starts_with("cannot list /dev/null/x: "), "{message}");
    }
}
