use clap_complete::Shell;
use planward_core::Result;

use crate::exit::Exit;
use crate::session::Session;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward completions bash > ~/.local/share/bash-completion/completions/planward
  planward completions fish > ~/.config/fish/completions/planward.fish")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::args::grammar(), "planward", &mut script);
        session.print_text("script", &String::from_utf8_lossy(&script))
    }
}
