//! Ref names and object ids as types of their own, so that neither can be passed for the other.

use serde::{Deserialize, Serialize};

use super::refs::{HEADS, head};
use crate::from_json::FromJson;
use crate::model::RefChange;

macro_rules! text_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, FromJson)]
        pub(crate) struct $name(String);

        impl $name {
            pub(crate) fn new(text: impl Into<String>) -> Self {
                Self(text.into())
            }
        }

        impl std::ops::Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(formatter)
            }
        }
    };
}

text_type!(
    /// In full, such as `refs/heads/main`.
    RefName
);
text_type!(
    /// In full, in hexadecimal.
    ObjectId
);

impl RefName {
    pub(crate) fn of_branch(branch: &str) -> Self {
        Self(head(branch))
    }

    /// The short name, if this is a branch.
    pub(crate) fn branch(&self) -> Option<&str> {
        self.0.strip_prefix(HEADS)
    }
}

/// A change of a ref that happens only if the ref still has `before`. `None` is a ref that does not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RefUpdate {
    pub name: RefName,
    pub before: Option<ObjectId>,
    pub after: Option<ObjectId>,
}

impl RefUpdate {
    pub(crate) fn create(name: RefName, object: ObjectId) -> Self {
        Self { name, before: None, after: Some(object) }
    }

    pub(crate) fn delete(name: RefName, expected: ObjectId) -> Self {
        Self { name, before: Some(expected), after: None }
    }

    pub(crate) fn reversed(&self) -> Self {
        Self { name: self.name.clone(), before: self.after.clone(), after: self.before.clone() }
    }
}

impl From<&RefUpdate> for RefChange {
    fn from(update: &RefUpdate) -> Self {
        let text = |object: &Option<ObjectId>| object.as_deref().map(String::from);
        Self { name: update.name.to_string(), before: text(&update.before), after: text(&update.after) }
    }
}
