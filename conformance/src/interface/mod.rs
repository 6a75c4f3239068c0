//! The core's functions and types, in the few shapes that every language can express.

mod schema;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use planward_core::{Bridge, Signature};
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

pub struct Interface {
    pub functions: Vec<Function>,
    /// The types as the core reads them, and as it writes them. Many are in both.
    pub inputs: Definitions,
    pub outputs: Definitions,
    pub signatures: Vec<Signature>,
    pub input_schemas: Map<String, Value>,
    pub output_schemas: Map<String, Value>,
}

pub type Definitions = BTreeMap<String, Definition>;

pub struct Function {
    pub name: &'static str,
    pub doc: String,
    pub is_property: bool,
    /// With `self`, for a method. One that is not required is an option.
    pub parameters: Vec<Field>,
    pub returns: Type,
}

#[derive(Clone, PartialEq)]
pub struct Definition {
    pub doc: String,
    pub shape: Shape,
}

#[derive(Clone, PartialEq)]
pub enum Shape {
    Record(Vec<Field>),
    /// Records told apart by the key `tag`.
    Union {
        tag: String,
        variants: Vec<Variant>,
    },
    Literals(Vec<String>),
    Alias(Type),
}

#[derive(Clone, PartialEq)]
pub struct Variant {
    pub tag: String,
    pub doc: String,
    pub fields: Vec<Field>,
}

#[derive(Clone, PartialEq)]
pub struct Field {
    pub key: String,
    pub doc: String,
    pub of: Type,
    pub is_required: bool,
    pub default: Option<Value>,
}

#[derive(Clone, PartialEq)]
pub enum Type {
    Any,
    Null,
    Boolean,
    Integer,
    Number,
    Text,
    Time,
    Bytes,
    Named(String),
    /// An object that stays on the Rust side.
    Class(String),
    Nullable(Box<Type>),
    List(Box<Type>),
    /// With keys that are the user's own.
    Map(Box<Type>),
    Tuple(Vec<Type>),
}

impl Interface {
    pub fn of_core() -> Result<Self> {
        let mut reading = SchemaSettings::draft2020_12().for_deserialize().into_generator();
        let mut writing = SchemaSettings::draft2020_12().for_serialize().into_generator();
        let signatures = Bridge::signatures(&mut reading, &mut writing);
        let (input_schemas, output_schemas) =
            (reading.take_definitions(true), writing.take_definitions(true));
        let functions = signatures.iter().map(Function::of).collect::<Result<Vec<_>>>()?;
        let parameters = functions.iter().flat_map(|function| &function.parameters).map(|field| &field.of);
        Ok(Self {
            inputs: schema::reachable(&input_schemas, parameters)?,
            outputs: schema::reachable(&output_schemas, functions.iter().map(|function| &function.returns))?,
            functions,
            signatures,
            input_schemas,
            output_schemas,
        })
    }

    pub fn function(&self, name: &str) -> Result<&Function> {
        let found = self.functions.iter().find(|function| function.name == name);
        found.with_context(|| format!("there is no function {name}"))
    }

    /// Every type once, as it is written if it ever is.
    pub fn definitions(&self) -> BTreeMap<&str, &Definition> {
        self.inputs
            .iter()
            .chain(&self.outputs)
            .map(|(name, definition)| (name.as_str(), definition))
            .collect()
    }

    /// Each class with its functions, in the core's order. Those of no class are under `None`.
    pub fn classes(&self) -> BTreeMap<Option<&str>, Vec<&Function>> {
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        for function in &self.functions {
            classes.entry(function.class()).or_default().push(function);
        }
        classes
    }
}

impl Function {
    fn of(signature: &Signature) -> Result<Self> {
        let parameters = signature.parameters.iter().map(|(key, schema)| {
            let of = schema::type_of(schema.as_value()).context(signature.name)?;
            let is_required = !matches!(of, Type::Nullable(_));
            Ok(Field { key: key.clone(), doc: String::new(), of, is_required, default: None })
        });
        Ok(Self {
            name: signature.name,
            doc: signature.description.lines().map(str::trim).collect::<Vec<_>>().join("\n"),
            is_property: signature.is_property,
            parameters: parameters.collect::<Result<_>>()?,
            returns: schema::type_of(signature.returns.as_value()).context(signature.name)?,
        })
    }

    pub fn class(&self) -> Option<&'static str> {
        self.name.split_once('.').map(|(class, _)| class)
    }

    pub fn short_name(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(_, name)| name)
    }

    pub fn is_constructor(&self) -> bool {
        self.short_name() == "new"
    }

    pub fn is_method(&self) -> bool {
        self.parameters.first().is_some_and(|first| first.key == "self")
    }

    /// The parameters that a caller writes out.
    pub fn explicit_parameters(&self) -> &[Field] {
        &self.parameters[usize::from(self.is_method())..]
    }
}

impl Shape {
    /// Every type that it mentions.
    pub fn types(&self) -> Vec<&Type> {
        match self {
            Self::Record(fields) => fields.iter().map(|field| &field.of).collect(),
            Self::Union { variants, .. } => {
                variants.iter().flat_map(|variant| &variant.fields).map(|field| &field.of).collect()
            }
            Self::Literals(_) => Vec::new(),
            Self::Alias(of) => vec![of],
        }
    }
}

impl Type {
    /// The types inside its lists, maps and tuples.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Nullable(inner) | Self::List(inner) | Self::Map(inner) => inner.leaves(),
            Self::Tuple(items) => items.iter().flat_map(Self::leaves).collect(),
            leaf => vec![leaf],
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.leaves().into_iter().filter_map(|leaf| match leaf {
            Self::Named(name) => Some(name.as_str()),
            _ => None,
        })
    }
}
