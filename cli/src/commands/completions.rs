use clap_complete::Shell;
use planward_core::Result;

use crate::exit::Exit;
use crate::session::Session;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(planward completions bash)    In ~/.bashrc
  planward completions fish | source     In ~/.config/fish/config.fish")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::args::grammar(), "planward", &mut script);
        session.print_text("script", &String::from_utf8_lossy(&script))
    }
}
