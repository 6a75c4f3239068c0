//! The objects that stay on the Rust side, so that a call does not copy them.

use std::any::Any;
use std::cell::{RefCell, RefMut};
use std::ops::{Deref, DerefMut};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Serialize;

use super::arguments::{Parameter, wrong_argument};
use crate::formats::json;
use crate::from_json::{self, FromJson};
use crate::model::{Error, ErrorCode, Result};
use crate::table::Table;

/// A type whose values a binding holds by number.
pub(super) trait Class: Any + Send {
    const NAME: &str;
}

#[derive(Default)]
pub(super) struct Objects {
    live: Table<u64, RefCell<Box<dyn Any + Send>>>,
    last_number: u64,
}

impl Objects {
    fn insert(&mut self, object: Box<dyn Any + Send>) -> u64 {
        self.last_number += 1;
        self.live.insert(self.last_number, RefCell::new(object));
        self.last_number
    }

    pub(super) fn remove(&mut self, number: u64) {
        self.live.swap_remove(&number);
    }
}

/// Not a bare number, so that a stray one is never taken for an object.
#[derive(FromJson)]
struct Reference {
    object: u64,
}

/// A parameter that is one of the bridge's objects.
pub(super) struct Kept<'a, T>(RefMut<'a, T>);

impl<'a, T: Class> Kept<'a, T> {
    pub(super) fn find(name: &str, number: u64, objects: &'a Objects) -> Result<Self> {
        let object = objects.live.get(&number).ok_or_else(|| {
            let message = format!("the {} was freed", T::NAME);
            Error::new(ErrorCode::Usage, message, "Free an object only after its last use.")
        })?;
        let object = object.try_borrow_mut().ok();
        let object = object.and_then(|object| RefMut::filter_map(object, |any| any.downcast_mut()).ok());
        object.map(Self).ok_or_else(|| wrong_class(name, T::NAME))
    }
}

fn wrong_class(name: &str, class: &str) -> Error {
    wrong_argument(ErrorCode::InvalidInput, name, &format!("expected a {class}"))
}

impl<'a, T: Class> Parameter<'a> for Kept<'a, T> {
    fn read(name: &str, text: &str, objects: &'a Objects) -> Result<Self> {
        let Reference { object } = from_json::read(text).map_err(|_| wrong_class(name, T::NAME))?;
        Self::find(name, object, objects)
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "class": T::NAME })
    }
}

impl<T> Deref for Kept<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Kept<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// What a function returns: data, or a [`New`] object.
pub(super) trait Answer {
    fn write(self, objects: &mut Objects) -> String;
    fn schema(generator: &mut SchemaGenerator) -> Schema;
}

impl<T: Serialize + JsonSchema> Answer for T {
    fn write(self, _: &mut Objects) -> String {
        json::compact(&self)
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// An answer that stays in the bridge until it is freed.
pub(super) struct New<T>(pub T);

impl<T: Class> Answer for New<T> {
    fn write(self, objects: &mut Objects) -> String {
        objects.insert(Box::new(self.0)).to_string()
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "class": T::NAME })
    }
}
