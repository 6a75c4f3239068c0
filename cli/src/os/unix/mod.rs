//! Linux, macOS and their kin.

mod files;
mod guard;
mod process;
mod tree;

use nix::unistd::{User, gethostname, getuid};

pub use self::files::*;
pub use self::guard::*;
pub use self::process::*;

pub fn host_name() -> String {
    gethostname().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn user_name() -> String {
    User::from_uid(getuid()).ok().flatten().map_or_else(|| format!("user {}", getuid()), |user| user.name)
}
