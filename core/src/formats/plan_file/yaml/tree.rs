//! The parser's events as a tree, within the limits. An alias shares its anchor's node.

use std::borrow::Cow;
use std::ops::Range;

use saphyr_parser::{Event, Marker, Parser};

use crate::formats::plan_file::{File, MAX_BYTES, MAX_LINES, is_conflict_marker};
use crate::model::{ErrorCode, Result};
use crate::table::Table;

const MAX_NESTING: usize = 64;
const MAX_VALUES: usize = 2_000_000;

pub(super) struct Tree<'a> {
    text: &'a str,
    values: Vec<Value<'a>>,
}

struct Value<'a> {
    at: usize,
    kind: Kind<'a>,
    /// A list's items, or a map's keys and values in turn.
    children: Vec<usize>,
    /// Whether an alias may stand for it, or for what holds it.
    is_shared: bool,
}

#[derive(PartialEq)]
enum Kind<'a> {
    Scalar(Cow<'a, str>),
    List,
    Map,
}

/// How large a value would be with its aliases written out.
#[derive(Clone, Copy, Default)]
struct Size {
    values: usize,
    bytes: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    tree: &'a Tree<'a>,
    value: &'a Value<'a>,
}

/// The value in a line such as `status: "halted" # why`.
pub(in crate::formats::plan_file) fn scalar_in(line: &str) -> Option<Cow<'_, str>> {
    let mut events = Parser::new_from_str(line).map_while(|event| event.ok());
    // Four events come before the value: the starts of the stream, the document and the map, and the key.
    match events.nth(4)? {
        (Event::Scalar(value, ..), _) => Some(value),
        _ => None,
    }
}

impl<'a> Tree<'a> {
    /// `part` is a slice of the file's text.
    pub fn parse(file: &'a File, part: &'a str) -> Result<Self> {
        let mut lines = part.lines().flat_map(|line| line.split('\r'));
        if let Some(marker) = lines.by_ref().take(MAX_LINES).find(|line| is_conflict_marker(line)) {
            return Err(file.conflict(marker));
        }
        if let Some(excess) = lines.next() {
            return Err(file.over_limit(file.offset(excess), MAX_LINES, "lines"));
        }
        let mut cursor = Cursor { file, rest: part, line: 1, column: 0 };
        let mut values: Vec<Value> = Vec::new();
        // Each open list or map, with its anchor and the size of all before it.
        let mut open: Vec<(usize, usize, Size)> = Vec::new();
        let (mut anchors, mut total) = (Table::default(), Size::default());
        for event in Parser::new_from_str(part) {
            let (event, span) = event.map_err(|error| {
                let message = format!("not valid YAML: {}", error.info());
                let hint = "Correct it there; the tool that owns the file cannot read it either.";
                file.error(ErrorCode::InvalidPlanFile, cursor.offset(*error.marker()), &message, hint)
            })?;
            let (at, parent) = (cursor.offset(span.start), open.last().map(|(index, ..)| *index));
            let mut add = |kind, anchor: usize| {
                let is_shared = anchor > 0
                    || parent.and_then(|index| values.get(index)).is_some_and(|parent| parent.is_shared);
                values.push(Value { at, kind, children: Vec::new(), is_shared });
                values.len() - 1
            };
            let (index, size) = match event {
                Event::Scalar(text, _, anchor, _) => {
                    let size = Size { values: 1, bytes: text.len() };
                    let index = add(Kind::Scalar(text), anchor);
                    anchors.insert(anchor, (index, size));
                    (index, size)
                }
                Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                    let index = add(
                        if matches!(event, Event::MappingStart(..)) { Kind::Map } else { Kind::List },
                        anchor,
                    );
                    open.push((index, anchor, total));
                    (index, Size { values: 1, bytes: 0 })
                }
                Event::SequenceEnd | Event::MappingEnd => {
                    if let Some((index, anchor, before)) = open.pop() {
                        let size =
                            Size { values: total.values - before.values, bytes: total.bytes - before.bytes };
                        anchors.insert(anchor, (index, size));
                    }
                    continue;
                }
                // An alias within its own anchor would expand for ever, so it counts as over the limit.
                Event::Alias(anchor) => {
                    anchors.get(&anchor).copied().unwrap_or((0, Size { values: MAX_VALUES, bytes: 0 }))
                }
                _ => continue,
            };
            total = Size { values: total.values + size.values, bytes: total.bytes + size.bytes };
            for (count, limit, what) in [
                (open.len(), MAX_NESTING, "levels of YAML"),
                (total.values, MAX_VALUES, "YAML values, with the aliases written out"),
                (total.bytes, MAX_BYTES as usize, "bytes of YAML, with the aliases written out"),
            ] {
                if count > limit {
                    return Err(file.over_limit(at, limit, what));
                }
            }
            if let Some(parent) = parent.and_then(|parent| values.get_mut(parent)) {
                parent.children.push(index);
            }
        }
        Ok(Self { text: &file.text, values })
    }

    /// The value of a top-level key.
    pub fn get(&self, key: &str) -> Option<Node<'_>> {
        Node { tree: self, value: self.values.first()? }.get(key)
    }
}

impl<'a> Node<'a> {
    pub fn at(self) -> usize {
        self.value.at
    }

    pub fn text(self) -> Option<&'a str> {
        match &self.value.kind {
            Kind::Scalar(text) => Some(&**text).filter(|text| !["", "~", "null"].contains(text)),
            _ => None,
        }
    }

    pub fn is_null(self) -> bool {
        matches!(self.value.kind, Kind::Scalar(_)) && self.text().is_none()
    }

    /// Where its text stands, inside any quotes, if replacing that would change this value alone.
    pub fn own_span(self) -> Option<Range<usize>> {
        let (text, written) = (self.text()?, self.tree.text.get(self.at()..)?);
        let start = self.at() + usize::from(written.starts_with(['"', '\'']));
        Some(start..start + text.len())
            .filter(|span| !self.value.is_shared && self.tree.text.get(span.clone()) == Some(text))
    }

    pub fn items(self) -> Option<impl Iterator<Item = Self>> {
        (self.value.kind == Kind::List).then(|| self.children())
    }

    pub fn entries(self) -> Option<impl Iterator<Item = (Self, Self)>> {
        (self.value.kind == Kind::Map)
            .then(|| self.children().step_by(2).zip(self.children().skip(1).step_by(2)))
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.entries()?.filter(|(name, _)| name.text() == Some(key)).last().map(|(_, value)| value)
    }

    fn children(self) -> impl Iterator<Item = Self> {
        let tree = self.tree;
        self.value
            .children
            .iter()
            .filter_map(move |&index| Some(Self { tree, value: tree.values.get(index)? }))
    }
}

/// Turns the parser's lines and columns, which only grow, into offsets.
struct Cursor<'a> {
    file: &'a File<'a>,
    rest: &'a str,
    line: usize,
    column: usize,
}

impl Cursor<'_> {
    fn offset(&mut self, marker: Marker) -> usize {
        let mut characters = self.rest.chars();
        while (self.line, self.column) < (marker.line(), marker.col())
            && let Some(character) = characters.next()
        {
            let ends_line = character == '\n' || character == '\r' && !characters.as_str().starts_with('\n');
            (self.line, self.column) =
                if ends_line { (self.line + 1, 0) } else { (self.line, self.column + 1) };
        }
        self.rest = characters.as_str();
        self.file.offset(self.rest)
    }
}
