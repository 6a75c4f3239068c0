//! Several notices as one e-mail, one webhook call or one Slack message.

use serde_json::json;

use super::text::{plain_text, shorten};
use crate::model::{Choice, Notice};
use crate::order::Order;

const MAX_SUBJECT_CHARS: usize = 160;
/// Slack cuts a text off at 40,000 characters.
const MAX_SLACK_BYTES: usize = 30_000;
/// With more notices than this, Slack gets only their headlines.
const MAX_FULL_SLACK_NOTICES: usize = 10;

/// A stored notice may come from someone else's tag, so its text is made plain again before it is sent.
pub(crate) fn plain(notice: &Notice) -> Notice {
    let mut notice = notice.clone();
    let choices = notice.choices.iter_mut();
    let of_choices = choices
        .flat_map(|choice| [&mut choice.key, &mut choice.label].into_iter().chain(&mut choice.command));
    for text in
        [&mut notice.plan, &mut notice.headline].into_iter().chain(&mut notice.details).chain(of_choices)
    {
        *text = plain_text(text);
    }
    notice
}

pub(crate) fn subject(project: Option<&str>, notices: &[Notice]) -> String {
    let about = match notices {
        [notice] => notice.headline.clone(),
        _ => format!("{} notices about plans", notices.len()),
    };
    // `=?` would start an encoded word, which a mail program decodes into any text at all.
    shorten(&format!("{} {about}", tag(project)).replace("=?", "= ?"), MAX_SUBJECT_CHARS)
}

pub(crate) fn email(notices: &[Notice]) -> String {
    most_urgent_first(notices).into_iter().map(in_full).collect::<Vec<_>>().join("\n")
}

pub(crate) fn webhook(project: Option<&str>, notices: &[Notice]) -> String {
    json!({ "project": project.map(plain_text), "notices": notices }).to_string()
}

pub(crate) fn slack(project: Option<&str>, notices: &[Notice]) -> String {
    let mut text = for_slack(&tag(project)) + "\n";
    for (shown, notice) in most_urgent_first(notices).into_iter().enumerate() {
        let entry = match notices.len() <= MAX_FULL_SLACK_NOTICES {
            true => for_slack(&in_full(notice)) + "\n",
            false => for_slack(&notice.headline) + "\n",
        };
        if shown > 0 && text.len() + entry.len() > MAX_SLACK_BYTES {
            text += &format!("… and {} more: planward cleanup --list", notices.len() - shown);
            break;
        }
        text += &entry;
    }
    json!({ "text": text.trim_end(), "mrkdwn": false, "unfurl_links": false, "unfurl_media": false })
        .to_string()
}

/// Slack reads `<…>` as a mention or a link. Services that copy its form also act on a bare `@name`.
fn for_slack(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '@' => escaped += "@\u{200b}",
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Notices of the same severity keep their order.
pub(super) fn most_urgent_first(notices: &[Notice]) -> Vec<&Notice> {
    let mut notices: Vec<&Notice> = notices.iter().collect();
    notices.order_by_key(|notice| std::cmp::Reverse(notice.severity));
    notices
}

fn tag(project: Option<&str>) -> String {
    project.map_or_else(|| "[planward]".into(), |project| format!("[planward: {}]", plain_text(project)))
}

fn in_full(notice: &Notice) -> String {
    let details: String = notice.details.iter().map(|detail| format!("{detail}\n")).collect();
    let command = |choice: &Choice| Some(format!("  {}: {}\n", choice.label, choice.command.as_ref()?));
    let commands: String = notice.choices.iter().filter_map(command).collect();
    let heading = if commands.is_empty() { "" } else { "What you can do:\n" };
    format!("{}\n{details}{heading}{commands}", notice.headline)
}
