//! One JSON value that is being read, and the first fault in it.

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Error;
use serde_json::value::RawValue;

use super::FromJson;

type Names = &'static [&'static str];
/// A key, and its value's JSON.
type Member<'a> = (Cow<'a, str>, &'a str);

pub(crate) struct Reader<'a> {
    json: &'a str,
    /// The members that nothing has taken yet, once the value has been opened as an object.
    members: Option<Vec<Member<'a>>>,
    /// The fields that are yet to be read, in their order.
    fields: Names,
    fault: Option<Box<Fault>>,
    pub(super) is_lenient: bool,
}

struct Fault {
    /// Such as `.tasks[2].id`.
    place: String,
    cause: String,
}

#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
    Key(&'a str),
    Index(usize),
}

impl<'a> Reader<'a> {
    pub(super) fn new(json: &'a str) -> Self {
        Self { json, members: None, fields: &[], fault: None, is_lenient: false }
    }

    fn part(&self, json: &'a str) -> Self {
        Self { is_lenient: self.is_lenient, ..Self::new(json) }
    }

    pub(super) fn finish(self) -> Result<(), String> {
        let Some(fault) = self.fault else { return Ok(()) };
        let place = fault.place.trim_start_matches('.');
        Err(if place.is_empty() { fault.cause } else { format!("{place}: {}", fault.cause) })
    }

    pub(super) fn json(&self) -> &'a str {
        self.json
    }

    fn fail(&mut self, cause: &dyn Display) {
        self.fault.get_or_insert_with(|| Box::new(Fault { place: String::new(), cause: cause.to_string() }));
    }

    /// The value or, after noting the error as the fault, a default to go on with.
    pub(crate) fn accept<T: Default>(&mut self, result: Result<T, impl Display>) -> T {
        result.unwrap_or_else(|cause| {
            self.fail(&cause);
            T::default()
        })
    }

    /// Leaves a simple value to serde_json.
    pub(super) fn parse<T: Deserialize<'a> + Default>(&mut self) -> T {
        self.accept(serde_json::from_str(self.json).map_err(without_position))
    }

    /// Notes that the value has the wrong type, in serde's words.
    fn mismatch(&mut self, expected: &'static str) {
        let refused = serde_json::Deserializer::from_str(self.json).deserialize_any(Expected(expected));
        self.accept(refused.map_err(without_position));
    }

    pub(crate) fn text(&mut self) -> Cow<'a, str> {
        self.accept(text(self.json).map_err(without_position))
    }

    /// Reads a value within this one.
    pub(super) fn inner<T: FromJson>(&mut self, place: Place<'_>, json: &'a str) -> T {
        let mut inner = self.part(json);
        let value = T::read_json(&mut inner);
        self.take_fault(place, inner);
        value
    }

    /// Keeps the first fault, and puts `place` in front of its path.
    fn take_fault(&mut self, place: Place<'_>, inner: Self) {
        let (None, Some(mut fault)) = (&self.fault, inner.fault) else { return };
        match place {
            Place::Key(key) => fault.place = format!(".{key}{}", fault.place),
            Place::Index(index) => fault.place = format!("[{index}]{}", fault.place),
        }
        self.fault = Some(fault);
    }

    pub(super) fn each_item(&mut self, read: &mut dyn FnMut(&mut Self)) {
        for (index, item) in self.parse::<Vec<&RawValue>>().into_iter().enumerate() {
            if self.fault.is_none() {
                let mut item = self.part(item.get());
                read(&mut item);
                self.take_fault(Place::Index(index), item);
            }
        }
    }

    pub(super) fn each_member(&mut self, read: &mut dyn FnMut(&mut Reader<'_>, &mut Self)) {
        for (key, json) in std::mem::take(self.members()) {
            let quoted = serde_json::to_string(&key).unwrap_or_default();
            let (mut key_reader, mut value) = (Reader::new(&quoted), self.part(json));
            read(&mut key_reader, &mut value);
            value.fault = key_reader.fault.or(value.fault);
            self.take_fault(Place::Key(&key), value);
        }
    }

    /// The items of a list that must have exactly so many.
    pub(super) fn items<const N: usize>(&mut self) -> [&'a str; N] {
        let items: Vec<&RawValue> = self.parse();
        if items.len() != N {
            self.fail(&format!("expected {N} entries"));
        }
        std::array::from_fn(|index| items.get(index).map_or("null", |item| item.get()))
    }

    fn members(&mut self) -> &mut Vec<Member<'a>> {
        let members = match self.members.take() {
            Some(members) => members,
            None => self.accept(members(self.json).map_err(without_position)),
        };
        self.members.insert(members)
    }

    fn take_member(&mut self, name: &'static str) -> Option<&'a str> {
        let members = self.members();
        let (_, json) = members.remove(members.iter().position(|(key, _)| key == name)?);
        if members.iter().any(|(key, _)| key == name) {
            self.fail(&Error::duplicate_field(name));
        }
        Some(json)
    }
}

/// What derived code calls.
impl<'a> Reader<'a> {
    /// Begins a struct, whose `fields` must then be read in this order.
    pub(crate) fn open(&mut self, fields: Names, denies_unknown: bool) {
        self.fields = fields;
        let denies_unknown = denies_unknown && !self.is_lenient;
        let members = self.members();
        if denies_unknown && let Some((key, _)) = members.iter().find(|(key, _)| !fields.contains(&&**key)) {
            let unknown = Error::unknown_field(key, fields);
            self.fail(&unknown);
        }
    }

    fn next_field(&mut self, is_required: bool) -> (&'static str, Option<&'a str>) {
        let name = self.fields.split_off_first().copied().unwrap_or_default();
        let json = self.take_member(name);
        if json.is_none() && is_required {
            self.fail(&Error::missing_field(name));
        }
        (name, json)
    }

    pub(crate) fn field<T: FromJson>(&mut self) -> T {
        let (name, json) = self.next_field(!T::IS_OPTIONAL);
        self.inner(Place::Key(name), json.unwrap_or("null"))
    }

    pub(crate) fn field_or_default<T: FromJson + Default>(&mut self) -> T {
        let mut value = T::default();
        self.update(&mut value);
        value
    }

    /// Reads the next field over its default, if it is there.
    pub(crate) fn update<T: FromJson>(&mut self, value: &mut T) {
        if let (name, Some(json)) = self.next_field(false) {
            *value = self.inner(Place::Key(name), json);
        }
    }

    /// Reads the members that are left.
    pub(crate) fn flattened<T: FromJson>(&mut self) -> T {
        T::read_json(self)
    }

    /// Which of `names` the value is.
    pub(crate) fn name(&mut self, names: Names) -> usize {
        if !self.json.starts_with('"') {
            self.mismatch("a name");
        }
        let name = self.text();
        self.position(&name, names)
    }

    /// Which of `names` the member `tag` is. The other members are the variant's.
    pub(crate) fn tag(&mut self, tag: &'static str, names: Names) -> usize {
        let Some(json) = self.take_member(tag) else {
            self.fail(&Error::missing_field(tag));
            return 0;
        };
        let mut inner = Self::new(json);
        let position = inner.name(names);
        self.take_fault(Place::Key(tag), inner);
        position
    }

    /// For `"name"` or `{"name": data}`. The reader goes on with the data.
    pub(crate) fn variant(&mut self, names: Names) -> usize {
        let Ok([(name, data)]) = <[_; 1]>::try_from(members(self.json).unwrap_or_default()) else {
            let position = self.name(names);
            self.json = "null";
            return position;
        };
        self.json = data;
        self.position(&name, names)
    }

    fn position(&mut self, name: &str, names: Names) -> usize {
        self.accept(
            names.iter().position(|known| *known == name).ok_or_else(|| Error::unknown_variant(name, names)),
        )
    }
}

/// serde_json counts its line and column within the one value that it was given, so they would mislead.
fn without_position(error: Error) -> String {
    let (message, position) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    message.strip_suffix(&position).unwrap_or(&message).into()
}

fn text(json: &str) -> serde_json::Result<Cow<'_, str>> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => Ok(plain.into()),
        _ => serde_json::from_str(json).map(Cow::Owned),
    }
}

/// An object's members, as they are written.
pub(crate) fn members(json: &str) -> serde_json::Result<Vec<Member<'_>>> {
    let mut parser = serde_json::Deserializer::from_str(json);
    let members = parser.deserialize_map(Members)?;
    parser.end().map(|()| members)
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        #[derive(Deserialize)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

        let mut members = Vec::new();
        while let Some((Key(key), value)) = object.next_entry::<_, &RawValue>()? {
            members.push((key, value.get()));
        }
        Ok(members)
    }
}

/// Refuses every value, in serde's words.
struct Expected(&'static str);

impl Visitor<'_> for Expected {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}
