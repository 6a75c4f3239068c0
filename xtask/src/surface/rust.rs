//! The core's public items, one a line. Rustdoc's JSON needs a nightly toolchain, so this reads the
//! source, and counts on rustfmt to start each item at the margin.

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;

use crate::layers::rust_files;
use crate::shell::root;

struct Item<'a> {
    /// Its derives, and `non_exhaustive`.
    attributes: Vec<&'a str>,
    /// Without comments and attributes.
    lines: Vec<&'a str>,
}

pub(super) fn surface() -> Result<String> {
    let sources = rust_files(&root().join("core/src"))?.into_iter().map(fs::read_to_string);
    Ok(of(&sources.collect::<Result<String, _>>()?))
}

fn of(source: &str) -> String {
    let items = items(source);
    let names_after = |keyword: &str| -> Vec<&str> {
        items.iter().filter_map(|item| Some(name(item.lines[0].split_once(keyword)?.1))).collect()
    };
    let (types, own_traits) =
        ([names_after("pub struct "), names_after("pub enum ")].concat(), names_after("trait "));
    let mut surface = BTreeSet::new();
    for Item { attributes, lines } in &items {
        let head = signature(lines);
        match head.split([' ', '<']).collect::<Vec<_>>()[..] {
            ["pub", "struct", ..] => {
                surface.extend([one_line(&[&public_fields(lines), &attributes[..]].concat())])
            }
            ["pub", "enum" | "use" | "trait", ..] => {
                surface.extend([one_line(&[&lines[..], attributes].concat())])
            }
            ["pub", ..] => surface.extend([head]),
            ["impl", ..] => match head.split_once(" for ") {
                Some((implemented, owner)) => {
                    let is_own =
                        own_traits.iter().any(|own| implemented.split(' ').any(|word| name(word) == *own));
                    surface.extend((types.contains(&name(owner)) && !is_own).then_some(head));
                }
                None if types.contains(&name(head.rsplit(' ').next().unwrap_or_default())) => {
                    let public = (0..lines.len()).filter(|at| lines[*at].starts_with("    pub "));
                    surface.extend(public.map(|at| format!("{head}: {}", signature(&lines[at..]))));
                }
                None => {}
            },
            _ => {}
        }
    }
    surface.into_iter().map(|line| line + "\n").collect()
}

fn items(source: &str) -> Vec<Item<'_>> {
    let (mut items, mut attributes) = (Vec::<Item<'_>>::new(), Vec::new());
    for line in source.lines() {
        if line.starts_with("#[derive") || line == "#[non_exhaustive]" {
            attributes.push(line);
        } else if line.starts_with(char::is_alphabetic) && line != "where" {
            items.push(Item { attributes: std::mem::take(&mut attributes), lines: vec![line] });
        } else if let Some(item) = items.last_mut().filter(|_| !line.trim_start().starts_with(['/', '#'])) {
            item.lines.push(line);
        }
    }
    items
}

fn public_fields<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let is_private = |line: &str| line.starts_with("    ") && !line.starts_with("    pub ");
    let mut shown: Vec<&str> = lines.iter().map(|line| if is_private(line) { "..," } else { line }).collect();
    shown.dedup();
    shown
}

/// An item's first lines, up to its body or its `;`.
fn signature(lines: &[&str]) -> String {
    let last = lines.iter().position(|line| line.ends_with(['{', '}', ';'])).unwrap_or(0);
    one_line(&lines[..=last]).trim_end_matches([' ', '{', '}']).into()
}

/// Joins the lines, with the same result wherever rustfmt has broken them.
fn one_line(lines: &[&str]) -> String {
    let words: Vec<&str> = lines.iter().flat_map(|line| line.split_whitespace()).collect();
    words.join(" ").replace("( ", "(").replace(", )", ")").replace(", }", " }")
}

fn name(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    const SOURCE: &str = "
/// A plan.
#[derive(Clone)]
#[serde(default)]
pub struct Plan {
    pub name: String,
    pub(crate) secret: u32,
    hidden: u32,
}
pub(crate) struct Inner;
pub(crate) trait Own {}
impl Own for Plan {}
impl Send for Plan {}
impl Inner {
    pub fn unreachable() {}
}
impl Plan {
    pub fn new(
        name: String,
    ) -> Self {
        Self { name }
    }
    pub(crate) fn helper() {}
}
";

    #[test]
    fn only_what_another_crate_can_use_is_listed() {
        let expected = "impl Plan: pub fn new(name: String) -> Self\nimpl Send for Plan\n\
                        pub struct Plan { pub name: String, .. } #[derive(Clone)]\n";
        assert_eq!(super::of(SOURCE), expected);
    }
}
