//! The report as one page. It has no script, and its policy lets it load nothing.

mod attempt;
mod charts;

use super::{DESERVES_LOOK, NEEDS_PERSON, facts, figures, name, status};
use crate::model::{AttemptReport, PlanState, Remark, RunStatus, TaskWork, WorkReport};
use crate::notices::text::plain_text;

const STYLE: &str = include_str!("html/page.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const LISTED_FILES: usize = 6;

/// `details` has the report's latest attempts in full. Earlier ones are listed without their texts.
pub(crate) fn html(report: &WorkReport, details: &[AttemptReport]) -> String {
    let title = line(report.title.as_ref().unwrap_or(&report.plan));
    let sections = [
        ("needs", NEEDS_PERSON, remarks(&report.needs_person)),
        ("look", DESERVES_LOOK, remarks(&report.deserves_look)),
        ("timeline", "Timeline", charts::timeline(report)),
        ("tasks", "Tasks", tasks(&report.tasks)),
        ("next", "Next", next(report)),
        ("attempts", "Attempts", attempt::all(report, details)),
    ];
    let sections = sections.iter().filter(|(.., body)| !body.is_empty());
    let sections: String = sections
        .map(|(id, heading, body)| format!("<section id=\"{id}\"><h2>{heading}</h2>\n{body}</section>\n"))
        .collect();
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{title}: planward report</title>\n<style>\n{STYLE}</style>\n</head>\n\
         <body>\n<main>\n{}{sections}</main>\n</body>\n</html>\n",
        header(report, &title),
    )
}

fn header(report: &WorkReport, title: &str) -> String {
    let (class, state) = match report.plan_state {
        _ if !report.needs_person.is_empty() => ("blocked", "needs a person".into()),
        _ if report.run == Some(RunStatus::Running) => ("running", "running".into()),
        PlanState::Completed => ("completed", "completed".into()),
        state => ("stopped", state.to_string()),
    };
    let branch = report.git_branch.iter().map(|branch| format!(" · <code>{}</code>", line(branch)));
    let now = report.progress.iter().map(|progress| format!("<p>{}</p>", line(&progress.to_string())));
    let figures = facts(report.summary, &report.totals).into_iter().map(|(label, value)| {
        let (figure, note) = value.split_once(", ").unwrap_or((&value, ""));
        format!("<div><dt>{label}</dt><dd>{figure}<small>{note}</small></dd></div>")
    });
    format!(
        "<header><p class=\"above\">planward report{}</p>\n<h1>{title} <span class=\"badge {class}\">{state}</span></h1>\n\
         <p>{}</p>{}\n<dl class=\"figures\">{}</dl></header>\n",
        branch.collect::<String>(),
        line(&report.headline),
        now.collect::<String>(),
        figures.collect::<String>(),
    )
}

fn remarks(remarks: &[Remark]) -> String {
    let item = |remark: &Remark| {
        format!("<li><b>{}</b><span>{}</span></li>\n", line(&remark.subject), line(&remark.text))
    };
    wrapped("<ul class=\"remarks\">", remarks.iter().map(item).collect(), "</ul>")
}

fn tasks(tasks: &[TaskWork]) -> String {
    let costs = charts::Costs::of(tasks);
    let row = |work: &TaskWork| {
        let [attempts, time, ..] = figures(work);
        let unlisted = work.files.len().saturating_sub(LISTED_FILES);
        let more = (unlisted > 0).then(|| format!("and {unlisted} more"));
        let files = work
            .files
            .iter()
            .take(LISTED_FILES)
            .map(|path| format!("<code>{}</code>", line(path)))
            .chain(more);
        format!(
            "<tr><th scope=\"row\">{}<td>{}<div class=\"files\">{}</div><td>{}<td class=\"number\">{attempts}\
             <td class=\"number\">{time}<td>{}</tr>\n",
            line(name(work)),
            line(&work.title),
            files.collect::<Vec<_>>().join(" "),
            badge(&status(work)),
            costs.bar(work),
        )
    };
    let heads = format!(
        "<div class=\"card scrolls\"><table><thead><tr><th>Task<th>Title and files<th>Status<th class=\"number\">Attempts\
         <th class=\"number\">Time<th>{}</thead><tbody>\n",
        costs.heading()
    );
    wrapped(&heads, tasks.iter().map(row).collect(), "</tbody></table></div>")
}

fn next(report: &WorkReport) -> String {
    let items = report.next.iter().filter_map(|choice| {
        Some(format!(
            "<li><code>{}</code><span>{}</span></li>\n",
            line(choice.command.as_ref()?),
            line(&choice.label)
        ))
    });
    wrapped("<ul class=\"card commands\">", items.collect(), "</ul>")
}

/// `word` is not escaped, so it must be one of planward's own.
fn badge(word: &str) -> String {
    wrapped(&format!("<span class=\"badge {}\">", word.replace(' ', "-")), word.into(), "</span>")
}

/// The body between its tags, or nothing at all if it is empty.
fn wrapped(opening: &str, body: String, closing: &str) -> String {
    if body.is_empty() { body } else { format!("{opening}{body}{closing}") }
}

/// Escapes other people's text as one line, for an element or an attribute.
fn line(text: &str) -> String {
    let escapes = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    escapes.into_iter().fold(plain_text(text), |text, (character, escape)| text.replace(character, escape))
}

/// Escapes other people's text, and keeps its lines and indentation.
fn lines(text: &str) -> String {
    text.trim_end().lines().map(|text| line(&text.replace('\t', "    "))).collect::<Vec<_>>().join("\n")
}
