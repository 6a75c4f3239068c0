//! A progress bar on standard error. It draws only at a terminal; a wait is told anywhere.

use indicatif::{ProgressBar, ProgressStyle};
use planward_core::plain_text;

#[derive(Default)]
pub struct Progress(Option<ProgressBar>);

impl Progress {
    pub fn show(&mut self, label: &str, done: u32, total: u32) {
        if total == 0 {
            self.clear();
            return super::eprint(&format!("{}\n", plain_text(label)));
        }
        let bar = self.0.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}");
            let style = style.expect("the template is valid").progress_chars("=> ");
            ProgressBar::new(total.into()).with_style(style).with_message(plain_text(label))
        });
        bar.set_length(total.into());
        bar.set_position(done.into());
        bar.set_message(plain_text(label));
    }

    pub fn clear(&mut self) {
        if let Some(bar) = self.0.take() {
            bar.finish_and_clear();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
