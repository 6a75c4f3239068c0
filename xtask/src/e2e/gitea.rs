//! Pull requests, against a Gitea on this machine.

use std::fs::{self, File};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Result, bail};

use crate::shell::{Run, cargo, command};
use crate::tools;

/// Gitea refuses to run as root.
const NOBODY: u32 = 65534;
const START_TRIES: u32 = 600;

pub fn run() -> Result<()> {
    let programs = tools::conda("gitea", &["gitea=1.25.5"])?;
    let mut server = Server::prepare(&programs.join("gitea"))?;
    server.gitea(&["migrate"]).read()?;
    let user =
        ["--username=ada", "--email=ada@example.com", "--random-password", "--must-change-password=false"];
    server.gitea(&["admin", "user", "create"]).args(user).read()?;
    let token =
        server.gitea(&["admin", "user", "generate-access-token", "--username=ada", "--raw"]).read()?;
    server.start()?;
    cargo(["test", "--test", "cli", "--", "--ignored", "gitea::"])
        .env("PLANWARD_TEST_GITEA", format!("http://127.0.0.1:{}", server.port))
        .env("PLANWARD_TEST_GITEA_TOKEN", token.lines().last().unwrap_or_default())
        .run()
}

/// Ends its process and removes its folder when dropped.
struct Server {
    /// Outside the workspace, which another user may not be able to enter.
    home: PathBuf,
    user: Option<u32>,
    port: u16,
    process: Option<Child>,
}

impl Server {
    fn prepare(program: &Path) -> Result<Self> {
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let home = env::temp_dir().join(format!("planward-gitea-{}-{port}", std::process::id()));
        fs::create_dir(&home)?;
        let user = (home.metadata()?.uid() == 0).then_some(NOBODY);
        let server = Self { home, user, port, process: None };
        // Another process writes it: a file that this one had open when a job forked cannot be executed.
        command("cp", [program, &server.home.join("gitea")]).run()?;
        let settings = format!(
            "[server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = {port}\nROOT_URL = http://127.0.0.1:{port}/\n\
             DISABLE_SSH = true\nOFFLINE_MODE = true\n[database]\nDB_TYPE = sqlite3\nSQLITE_TIMEOUT = 30000\n\
             [security]\nINSTALL_LOCK = true\n[cron.update_checker]\nENABLED = false\n"
        );
        fs::write(server.home.join("app.ini"), settings)?;
        chown(server.home.join("app.ini"), user, user)?;
        chown(&server.home, user, user)?;
        Ok(server)
    }

    fn gitea(&self, arguments: &[&str]) -> Command {
        let mut gitea = command(self.home.join("gitea"), arguments);
        gitea.arg("--config").arg(self.home.join("app.ini")).current_dir(&self.home);
        gitea.env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
        gitea.env("HOME", &self.home).env("GITEA_WORK_DIR", &self.home);
        if let Some(user) = self.user {
            gitea.uid(user).gid(user);
        }
        gitea
    }

    fn start(&mut self) -> Result<()> {
        let log = File::create(self.home.join("web.log"))?;
        let process = self.gitea(&["web"]).stdout(log.try_clone()?).stderr(log).spawn()?;
        let process = self.process.insert(process);
        for _ in 0..START_TRIES {
            if process.try_wait()?.is_some() {
                break;
            }
            if TcpStream::connect(("127.0.0.1", self.port)).is_ok() {
                return Ok(());
            }
            thread::sleep(Duration::from_millis(100));
        }
        bail!("Gitea did not start:\n{}", fs::read_to_string(self.home.join("web.log"))?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            let _ = process.kill().and_then(|()| process.wait());
        }
        let _ = fs::remove_dir_all(&self.home);
    }
}
