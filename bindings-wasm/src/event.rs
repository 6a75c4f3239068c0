//! Writes an event as JSON for the core's own reader, so that every host gets the same refusals.
//!
//! Each question about a value's type is a call into JavaScript, so none is asked about the event or its keys.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use serde::ser::{SerializeMap, Serializer};
use serde_transcode::Transcoder;
use wasm_bindgen::JsValue;

/// `event` must be a plain object.
pub fn to_json(event: JsValue) -> Result<String, JsValue> {
    let json = serde_wasm_bindgen::Deserializer::from(event).deserialize_map(Members)?;
    Ok(String::from_utf8(json).unwrap_or_default())
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<u8>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<Vec<u8>, A::Error> {
        let mut json = serde_json::Serializer::new(Vec::with_capacity(128));
        let mut object = json.serialize_map(None).map_err(Error::custom)?;
        while let Some(key) = members.next_key()? {
            members.next_value_seed(Member { object: &mut object, key })?;
        }
        object.end().map_err(Error::custom)?;
        Ok(json.into_inner())
    }
}

/// Writes the value that it reads to `object`.
struct Member<'a, M> {
    object: &'a mut M,
    key: String,
}

impl<'a, M: SerializeMap> DeserializeSeed<'a> for Member<'_, M> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, value: D) -> Result<(), D::Error> {
        self.object.serialize_entry(&self.key, &Transcoder::new(value)).map_err(Error::custom)
    }
}
