//! Hands JSON that serde_json has checked to serde's visitors, and knows the place of a fault.
//!
//! serde_json's own deserializer is compiled anew for every type, which made it a fifth of the
//! WebAssembly module. Here all that reads text is compiled once, and a struct is only ever an object.

use std::borrow::Cow;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error as _, Expected, MapAccess, SeqAccess, Unexpected,
    VariantAccess, Visitor,
};
use serde::{Deserialize, forward_to_deserialize_any};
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

impl<'a> Deserializer<'a> for &mut Reader<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.token()? {
            Token::Null => visitor.visit_unit(),
            Token::Flag(flag) => visitor.visit_bool(flag),
            Token::Unsigned(number) => visitor.visit_u64(number),
            Token::Signed(number) => visitor.visit_i64(number),
            Token::Fraction(number) => visitor.visit_f64(number),
            Token::Text(Cow::Borrowed(text)) => visitor.visit_borrowed_str(text),
            Token::Text(Cow::Owned(text)) => visitor.visit_string(text),
            Token::List => visitor.visit_seq(self),
            Token::Object => visitor.visit_map(self),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.peek() != Some(b'n') {
            return visitor.visit_some(self);
        }
        self.token()?;
        visitor.visit_none()
    }

    fn deserialize_identifier<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let name = self.text(&"a name")?;
        visitor.visit_str(&name)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.open(b'[', &"a sequence")?;
        visitor.visit_seq(self)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value> {
        let value = self.deserialize_seq(visitor)?;
        self.close().map(|()| value)
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.open(b'{', &"an object")?;
        visitor.visit_map(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        // A `RawValue` asks for its text in a way that only serde_json can answer.
        if name.ends_with("RawValue") {
            return serde_json::Deserializer::from_str(self.whole_value()?)
                .deserialize_newtype_struct(name, visitor);
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        let has_data = self.peek() == Some(b'{');
        if has_data {
            self.token()?;
            self.has_key()?.then_some(()).ok_or_else(|| Error::custom("expected a name"))?;
        }
        visitor.visit_enum(Variant { reader: self, has_data })
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.whole_value()?;
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
    }
}

impl<'a> SeqAccess<'a> for Reader<'a> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if self.has_entry() { seed.deserialize(self).map(Some) } else { Ok(None) }
    }
}

impl<'a> MapAccess<'a> for Reader<'a> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if self.has_key()? { seed.deserialize(self).map(Some) } else { Ok(None) }
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }
}

/// `"name"`, or `{"name": data}`.
struct Variant<'r, 'a> {
    reader: &'r mut Reader<'a>,
    has_data: bool,
}

impl<'a> Variant<'_, 'a> {
    fn data<T>(self, read: impl FnOnce(&mut Reader<'a>) -> Result<T>) -> Result<T> {
        if !self.has_data {
            return Err(Error::custom("expected an object"));
        }
        let data = read(self.reader)?;
        self.reader.close().map(|()| data)
    }
}

impl<'a> EnumAccess<'a> for Variant<'_, 'a> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(&mut *self.reader)?, self))
    }
}

impl<'a> VariantAccess<'a> for Variant<'_, 'a> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        if self.has_data { Err(Error::custom("expected a name")) } else { Ok(()) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value> {
        self.data(|reader| seed.deserialize(reader))
    }

    fn tuple_variant<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.data(|reader| reader.deserialize_tuple(length, visitor))
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[&str], visitor: V) -> Result<V::Value> {
        self.data(|reader| reader.deserialize_map(visitor))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde::Serialize;
    use serde_json::Value;

    use super::*;
    use crate::formats::json::parse;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Shape {
        Unit,
        Newtype(Option<u64>),
        Tuple(i32, String),
        Struct { pairs: Vec<(String, [u8; 2])>, map: BTreeMap<String, bool> },
    }

    fn values() -> impl Strategy<Value = Value> {
        let text = r#"[a-c"\\,:\]}\n é😀]{0,6}"#;
        let leaf = prop_oneof![
            any::<Option<bool>>().prop_map(Value::from),
            any::<i64>().prop_map(Value::from),
            any::<u64>().prop_map(Value::from),
            any::<f32>().prop_map(Value::from),
            text.prop_map(Value::from),
        ];
        leaf.prop_recursive(4, 32, 4, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
                prop::collection::vec((text, inner), 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_reads_what_serde_json_reads(value in values()) {
            for text in [value.to_string(), format!(" {value:#}\r\n")] {
                prop_assert_eq!(parse::<Value>(&text).ok(), serde_json::from_str(&text).ok());
            }
        }
    }

    #[test]
    fn every_kind_of_variant_comes_back() {
        let record = Shape::Struct { pairs: vec![("a".into(), [1, 2])], map: [("k".into(), true)].into() };
        let shapes = vec![Shape::Newtype(None), record, Shape::Tuple(-1, "\n".into()), Shape::Unit];
        assert_eq!(parse(&serde_json::to_string(&shapes).unwrap()), Ok(shapes));
    }

    #[test]
    fn a_fault_has_its_place() {
        let fault = |text| parse::<Vec<Shape>>(text).unwrap_err();
        assert_eq!(fault(r#"["Unit", {"Tuple": [1, "", 3]}]"#), "[1].Tuple[2]: this entry is one too many");
        assert_eq!(fault(r#"[{"Struct": {"x": [{}], "pairs": []}}]"#), "[0].Struct: missing field `map`");
        assert_eq!(fault(r#"[{"Struct": []}]"#), "[0].Struct: invalid type: sequence, expected an object");
    }

    #[test]
    fn a_raw_value_keeps_its_text() {
        let values: Vec<Box<RawValue>> = parse(r#"[1.50, {"a": [ ]}]"#).unwrap();
        assert_eq!([values[0].get(), values[1].get()], ["1.50", r#"{"a": [ ]}"#]);
    }

    #[test]
    fn deep_nesting_is_refused() {
        assert!(parse::<Value>(&("[".repeat(100_000) + &"]".repeat(100_000))).is_err());
    }
}
