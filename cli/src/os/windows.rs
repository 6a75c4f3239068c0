//! Windows. A job object stands in for a process group, and command lines go to the shell that Git for Windows has.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{self, OpenOptions};
use std::io::ErrorKind;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, Stdio};
use std::{env, io};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use win32job::{ExtendedLimitInfo, Job};

use super::GUARD;

/// Ctrl-C at the console does not reach such a process, nor what it starts.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub fn host_name() -> String {
    System::host_name().unwrap_or_default()
}

pub fn user_name() -> String {
    env::var("USERNAME").unwrap_or_else(|_| "user".into())
}

/// The path that git means by these bytes. Here it writes UTF-8.
pub fn path(bytes: &[u8]) -> Cow<'_, Path> {
    PathBuf::from(&*String::from_utf8_lossy(bytes)).into()
}

/// An absolute path without links, as git would write it: with `/`, and without `\\?\`.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    Ok(dunce::canonicalize(path)?.to_string_lossy().replace('\\', "/").into())
}

/// Windows may call a folder in the way, such as a lock that is held, "denied".
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to).map_err(|error| match error.kind() {
        ErrorKind::PermissionDenied if to.is_dir() => ErrorKind::AlreadyExists.into(),
        _ => error,
    })
}

/// A new file is as private as its folder.
pub fn private(options: &mut OpenOptions) -> &mut OpenOptions {
    options
}

pub fn free_bytes(folder: &Path) -> Option<u128> {
    fs4::available_space(folder).ok().map(u128::from)
}

/// Presets and prompts are quoted for a POSIX shell, on every system.
pub fn shell(line: &str) -> io::Result<Command> {
    let found = Command::new("git").args(["var", "GIT_SHELL_PATH"]).stdin(Stdio::null()).output()?;
    let program = path(found.stdout.trim_ascii());
    let Some(folder) = program.parent().filter(|_| found.status.success()) else {
        return Err(io::Error::other("git does not name its shell, which takes Git for Windows 2.46"));
    };
    // The shell's own tools lie beside it, and npm's launchers need them.
    let usual = env::var_os("PATH").unwrap_or_default();
    let folders = [folder.to_path_buf()].into_iter().chain(env::split_paths(&usual));
    let mut shell = Command::new(&*program);
    shell.args(["-c", line]).env("PATH", env::join_paths(folders).map_err(io::Error::other)?);
    Ok(shell)
}

/// A child with what it starts, so that they can be ended together.
pub struct ProcessTree(Job);

impl ProcessTree {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let (job, child) = (Job::create()?, command.spawn()?);
        // This fails for a child that has ended already.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok((child, Self(job)))
    }

    /// There is no way to ask first. The limit is set only now, so that git's daemons outlive a call that went well.
    pub fn end(self, child_ends: impl FnOnce() -> bool) {
        let _ = self.0.set_extended_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
        drop(self);
        child_ends();
    }
}

/// A process that cannot be looked for counts as alive, so that its lock stays.
pub fn is_alive(pid: u32) -> bool {
    let (pid, Ok(mut system)) = (Pid::from_u32(pid), System::new()) else { return true };
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, ProcessRefreshKind::nothing());
    pid.as_u32() != 0 && system.process(pid).is_some()
}

/// This program, as a guard.
pub fn guard_command() -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(GUARD).creation_flags(CREATE_NEW_PROCESS_GROUP);
    Ok(command)
}

pub fn is_guard(arguments: &[OsString]) -> bool {
    arguments.get(1..).is_some_and(|rest| rest == [GUARD])
}

/// No exit status stands for a signal.
pub fn signal_name(_status: i32) -> Option<&'static str> {
    None
}

/// Starts a shell command line below this process. All that it starts ends when this process does.
pub fn spawn_guarded(line: &str) -> io::Result<Child> {
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    job.assign_current_process()?;
    // The handle must stay open until the system closes it.
    job.into_handle();
    shell(line)?.stdin(Stdio::piped()).spawn()
}

pub fn wait_guarded(mut shell: Child) -> io::Result<i32> {
    Ok(shell.wait()?.code().unwrap_or(1))
}

pub fn end_guarded(_shell: u32) {
    process::exit(1);
}
