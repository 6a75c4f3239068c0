//! Hands JSON that serde_json has checked to serde's visitors, and knows the place of a fault.
//!
//! serde_json's own deserializer is compiled anew for every type, which made it a fifth of the
//! WebAssembly module. Here all that reads text is compiled once, and a struct is only ever an object.

#[cfg(test)]
mod tests;
mod visiting;

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::{Error as _, Expected, Unexpected};
use serde_json::value::RawValue;
use serde_json::{Error, Number, Result};

const MAX_DEPTH: usize = 128;

pub(super) struct Reader<'a> {
    rest: &'a str,
    /// Where it is in each open list and object.
    path: Vec<Place<'a>>,
}

#[derive(Default)]
struct Place<'a> {
    /// How many entries were begun.
    count: usize,
    key: Option<Cow<'a, str>>,
}

enum Token<'a> {
    Null,
    Flag(bool),
    Unsigned(u64),
    Signed(i64),
    Fraction(f64),
    Text(Cow<'a, str>),
    List,
    Object,
}

impl<'a> Reader<'a> {
    pub(super) fn new(json: &'a RawValue) -> Self {
        Self { rest: json.get(), path: Vec::new() }
    }

    /// Such as `tasks[2].id`; empty at the top.
    pub(super) fn place(&self) -> String {
        let parts = self.path.iter().filter(|place| place.count > 0).map(|place| match &place.key {
            Some(key) => format!(".{key}"),
            None => format!("[{}]", place.count - 1),
        });
        parts.collect::<String>().trim_start_matches('.').into()
    }

    /// The text is well formed, so its separators say nothing.
    fn peek(&mut self) -> Option<u8> {
        let is_separator = |byte: &u8| matches!(byte, b',' | b':' | b' ' | b'\t' | b'\n' | b'\r');
        self.take(self.rest.bytes().take_while(is_separator).count());
        self.rest.bytes().next()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at_checked(length).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    fn token(&mut self) -> Result<Token<'a>> {
        let (length, token) = match self.peek() {
            Some(b'"') => return self.string().map(Token::Text),
            Some(b'n') => ("null".len(), Token::Null),
            Some(b't') => ("true".len(), Token::Flag(true)),
            Some(b'f') => ("false".len(), Token::Flag(false)),
            Some(b'[') => (1, Token::List),
            Some(b'{') => (1, Token::Object),
            _ => return self.number(),
        };
        if matches!(token, Token::List | Token::Object) {
            if self.path.len() == MAX_DEPTH {
                self.path.clear();
                return Err(Error::custom("the value is nested too deeply"));
            }
            self.path.push(Place::default());
        }
        self.take(length);
        Ok(token)
    }

    fn string(&mut self) -> Result<Cow<'a, str>> {
        let inner = self.rest.get(1..).unwrap_or_default();
        match inner.find('"').and_then(|end| inner.get(..end)).filter(|text| !text.contains('\\')) {
            Some(plain) => {
                self.take(plain.len() + 2);
                Ok(plain.into())
            }
            None => serde_json::from_str(self.whole_value()?).map(Cow::Owned),
        }
    }

    fn number(&mut self) -> Result<Token<'a>> {
        let number: Number = self.whole_value()?.parse()?;
        let whole = number.as_u64().map(Token::Unsigned).or(number.as_i64().map(Token::Signed));
        Ok(whole.unwrap_or(Token::Fraction(number.as_f64().unwrap_or_default())))
    }

    fn whole_value(&mut self) -> Result<&'a str> {
        self.peek();
        let value = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(self.rest))?;
        Ok(self.take(value.get().len()))
    }

    fn text(&mut self, expected: &dyn Expected) -> Result<Cow<'a, str>> {
        match self.token()? {
            Token::Text(text) => Ok(text),
            other => Err(mismatch(&other, expected)),
        }
    }

    fn open(&mut self, bracket: u8, expected: &dyn Expected) -> Result<()> {
        let is_there = self.peek() == Some(bracket);
        let token = self.token()?;
        if is_there { Ok(()) } else { Err(mismatch(&token, expected)) }
    }

    /// Moves on to the next entry of the open list or object, or else past its end.
    fn has_entry(&mut self) -> bool {
        let has_ended = matches!(self.peek(), Some(b']' | b'}') | None);
        if has_ended {
            self.take(1);
            self.path.pop();
        } else if let Some(place) = self.path.last_mut() {
            place.count += 1;
        }
        !has_ended
    }

    /// Notes the next key as the place. The visitor still has to read it.
    fn has_key(&mut self) -> Result<bool> {
        if !self.has_entry() {
            return Ok(false);
        }
        let start = self.rest;
        let key = self.string()?;
        self.rest = start;
        if let Some(place) = self.path.last_mut() {
            place.key = Some(key);
        }
        Ok(true)
    }

    /// For a visitor that stops after as many entries as it wants.
    fn close(&mut self) -> Result<()> {
        if self.has_entry() { Err(Error::custom("this entry is one too many")) } else { Ok(()) }
    }
}

fn mismatch(token: &Token<'_>, expected: &dyn Expected) -> Error {
    let found = match token {
        Token::Null => Unexpected::Unit,
        Token::Flag(flag) => Unexpected::Bool(*flag),
        Token::Unsigned(number) => Unexpected::Unsigned(*number),
        Token::Signed(number) => Unexpected::Signed(*number),
        Token::Fraction(number) => Unexpected::Float(*number),
        Token::Text(text) => Unexpected::Str(text),
        Token::List => Unexpected::Seq,
        Token::Object => Unexpected::Map,
    };
    Error::invalid_type(found, expected)
}
