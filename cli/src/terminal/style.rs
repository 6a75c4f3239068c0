//! Colours, by what they mean.

pub use anstyle::Style;

use anstyle::AnsiColor;
use planward_core::plain_text;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const FINISHED: Style = AnsiColor::Magenta.on_default();
/// Something to type.
pub const COMMAND: Style = AnsiColor::Cyan.on_default();

/// `text` in a style, on one line, and with none of its own escapes.
pub fn paint(style: Style, text: impl AsRef<str>) -> String {
    format!("{style}{}{style:#}", plain_text(text.as_ref()))
}

/// [`paint`], as a whole line.
pub fn line(style: Style, text: impl AsRef<str>) -> String {
    paint(style, text) + "\n"
}
