//! Questions, asked on standard error. The end of input is no answer.

use std::io::{self, BufRead};

use planward_core::{Choice, Offer, Prompt, pick_choice};

use super::eprint;
use super::style::{COMMAND, PLAIN, STRONG, line, paint};

/// Asks an operation's question.
pub fn answer(prompt: &Prompt) -> Option<String> {
    match prompt {
        Prompt::Text { question } => read_line(&format!("{question}:")),
        Prompt::Choose { question, options } => {
            let menu: Vec<_> =
                options.iter().map(|option| (option.key.as_str(), option.label.as_str())).collect();
            choose(question, &menu, true).map(|index| options[index].key.clone())
        }
    }
}

/// Asks how a plan goes on. Enter alone picks only a choice that changes nothing.
pub fn offer(offer: &Offer) -> Option<&Choice> {
    let menu: Vec<_> =
        offer.choices.iter().map(|choice| (choice.key.as_str(), choice.label.as_str())).collect();
    let first_is_default = offer.choices.first()?.event.is_none();
    choose(&format!("What now for {}?", offer.plan), &menu, first_is_default)
        .map(|index| &offer.choices[index])
}

/// Shows keys and labels, and asks until the answer is a key or a label's first word, in any letter case.
fn choose(question: &str, menu: &[(&str, &str)], first_is_default: bool) -> Option<usize> {
    let entry = |(key, label): &(&str, &str)| format!("  [{}] {}", paint(COMMAND, key), line(PLAIN, label));
    eprint(&format!("\n{}{}", line(STRONG, question), menu.iter().map(entry).collect::<String>()));
    let keys: Vec<&str> = menu.iter().map(|(key, _)| *key).collect();
    let default = keys.first().filter(|_| first_is_default).map(|key| format!(", Enter for {key}"));
    let question = format!("Your choice [{}{}]:", keys.join("/"), default.as_deref().unwrap_or_default());
    loop {
        let answer = read_line(&question)?;
        match pick_choice(menu, &answer) {
            None if answer.is_empty() && default.is_some() => return Some(0),
            None => {}
            picked => return picked,
        }
    }
}

fn read_line(question: &str) -> Option<String> {
    eprint(&format!("{} ", paint(PLAIN, question)));
    let mut answer = Vec::new();
    if io::stdin().lock().read_until(b'\n', &mut answer).unwrap_or(0) == 0 {
        eprint("\n");
        return None;
    }
    Some(String::from_utf8_lossy(&answer).trim().to_owned())
}
