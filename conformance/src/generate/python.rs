//! Python: dataclasses with snake_case fields, `datetime` for times and `bytes` for bytes.

use std::iter;

use heck::{ToLowerCamelCase, ToSnakeCase};
use serde_json::Value;

use super::{NOTICE, type_name, variant_name};
use crate::interface::{Field, Function, Interface, Shape, Type};

const KEYWORDS: &[&str] = &[
    "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif", "else",
    "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not",
    "or", "pass", "raise", "return", "try", "while", "with", "yield",
];

/// Spells types, from inside `_types.py` or, with a prefix, from outside.
struct Speller<'a> {
    interface: &'a Interface,
    prefix: &'static str,
}

/// Annotations are objects and not text, because a sandbox such as Temporal's hides the module in which
/// text would be looked up. So each type comes after those that it names.
pub(super) fn types(interface: &Interface) -> String {
    let speller = Speller { interface, prefix: "" };
    let (mut names, mut text, mut order) = (Vec::new(), String::new(), Vec::new());
    let definitions = interface.definitions();
    definitions.keys().for_each(|name| after_its_parts(interface, name, &mut order));
    for name in order {
        let (definition, own_name) = (definitions[name], type_name(interface, name));
        let alias = |meaning: String| {
            format!("\n\n{own_name}: TypeAlias = {meaning}\n{}", docstring(&definition.doc))
        };
        match &definition.shape {
            Shape::Record(fields) => {
                text += &speller.class(&own_name, &definition.doc, None, &speller.loosened(name, "", fields));
            }
            Shape::Alias(of) => text += &alias(speller.spell(of)),
            Shape::Literals(values) => text += &alias(format!("Literal[\n{}]", listed(values))),
            Shape::Union { tag, variants } => {
                let members: Vec<_> =
                    variants.iter().map(|one| variant_name(interface, name, &one.tag)).collect();
                for (variant, member) in variants.iter().zip(&members) {
                    let fields = speller.loosened(name, &variant.tag, &variant.fields);
                    text += &speller.class(member, &variant.doc, Some((tag, &variant.tag)), &fields);
                }
                text += &alias(format!("(\n    {}\n)", members.join("\n    | ")));
                names.extend(members);
            }
        }
        names.push(own_name);
    }
    format!(
        "# {NOTICE}\n\nimport dataclasses\nfrom datetime import datetime\n\
         from typing import Any, Literal, TypeAlias\n\n\
         from ._data import BYTES_AS_BASE64, Data, Variant, dataclass\n\n{}{text}",
        exports(names)
    )
}

/// Adds a type to `order`, unless it is there. No type holds itself.
fn after_its_parts<'a>(interface: &'a Interface, name: &'a str, order: &mut Vec<&'a str>) {
    if order.contains(&name) {
        return;
    }
    for part in interface.definitions()[name].shape.types().into_iter().flat_map(Type::names) {
        after_its_parts(interface, part, order);
    }
    order.push(name);
}

pub(super) fn functions(interface: &Interface) -> String {
    let speller = Speller { interface, prefix: "types." };
    let (mut names, mut text) = (Vec::new(), String::new());
    for (class, functions) in interface.classes() {
        let bodies = functions.iter().map(|function| speller.function(function));
        let Some(class) = class else {
            names.extend(functions.iter().map(|function| identifier(function.name)));
            text.extend(bodies.map(|body| format!("\n\n{body}")));
            continue;
        };
        let about = functions.iter().find(|function| function.is_constructor()).map_or("", |new| &new.doc);
        let members: Vec<String> =
            [docstring(about), "__slots__ = ()\n".into()].into_iter().chain(bodies).collect();
        text += &format!("\n\nclass {class}(CoreObject):\n{}", indent(&members.join("\n")));
        names.push(class.into());
    }
    format!(
        "# {NOTICE}\n\nfrom __future__ import annotations\n\nfrom datetime import datetime\nfrom typing import Any\n\n\
         from . import _types as types\nfrom ._as_data import as_data\nfrom ._bridge import CoreObject, call, given\n\n{}{text}",
        exports(names)
    )
}

impl Speller<'_> {
    fn class(&self, name: &str, doc: &str, tag: Option<(&str, &str)>, fields: &[Field]) -> String {
        // Without a docstring, `dataclass` takes its time to write one.
        let doc = docstring(&with_attributes(if doc.is_empty() { name } else { doc }, fields));
        let base = if tag.is_some() { "Variant" } else { "Data" };
        let tag = tag.map(|(key, value)| {
            let field = format!("dataclasses.field(default={value:?}, repr=False)");
            format!("{}: Literal[{value:?}] = {field}\n", identifier(key))
        });
        let has_bytes = fields.iter().any(|field| field.of.leaves().contains(&&Type::Bytes));
        let config = has_bytes.then(|| "__pydantic_config__ = BYTES_AS_BASE64\n".into());
        let lines: String =
            config.into_iter().chain(tag).chain(fields.iter().map(|field| self.field(field))).collect();
        format!("\n\n@dataclass(kw_only=True)\nclass {name}({base}):\n{}", indent(&format!("{doc}\n{lines}")))
            .trim_end()
            .to_owned()
            + "\n"
    }

    /// One class serves both directions, so a field that either may leave out has a default.
    fn loosened(&self, name: &str, tag: &str, fields: &[Field]) -> Vec<Field> {
        let read: &[Field] = match self.interface.inputs.get(name).map(|definition| &definition.shape) {
            Some(Shape::Record(fields)) => fields,
            Some(Shape::Union { variants, .. }) => {
                variants.iter().find(|variant| variant.tag == tag).map_or(&[], |variant| &variant.fields)
            }
            _ => &[],
        };
        let loosen = |field: &Field| {
            read.iter().find(|other| other.key == field.key && !other.is_required).unwrap_or(field).clone()
        };
        fields.iter().map(loosen).collect()
    }

    fn field(&self, field: &Field) -> String {
        let (name, mut of) = (identifier(&field.key), self.spell(&field.of));
        let mut settings = Vec::new();
        if !field.is_required {
            settings.push(self.default(field).unwrap_or_else(|| {
                of = self.spell(&nullable(&field.of));
                "default=None".into()
            }));
        }
        if name.to_lower_camel_case() != field.key {
            settings.push(format!("metadata={{\"key\": {:?}}}", field.key));
        }
        let value = match &settings[..] {
            [] => String::new(),
            [only] if only.starts_with("default=") => only.replacen("default=", " = ", 1),
            _ => format!(" = dataclasses.field({})", settings.join(", ")),
        };
        format!("{name}: {of}{value}\n{}", docstring(&field.doc))
    }

    /// Where the schema gives none, the core leaves the field out when it is empty.
    fn default(&self, field: &Field) -> Option<String> {
        let given = field.default.as_ref();
        let constant = |fallback: &str| Some(format!("default={}", given.map_or(fallback.into(), literal)));
        let made = |maker: String| Some(format!("default_factory=lambda: {maker}"));
        match &field.of {
            Type::Boolean => constant("False"),
            Type::Integer | Type::Number => constant("0"),
            Type::Text => constant("\"\""),
            Type::List(_) => made(given.map_or("[]".into(), literal)),
            Type::Map(_) => made(given.map_or("{}".into(), literal)),
            Type::Named(name) => match &self.interface.definitions().get(name.as_str())?.shape {
                Shape::Literals(_) => given.and(constant("")),
                Shape::Record(fields)
                    if self.loosened(name, "", fields).iter().all(|inner| !inner.is_required) =>
                {
                    made(format!("{}()", self.spell(&field.of)))
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn function(&self, function: &Function) -> String {
        let mut own = function.explicit_parameters();
        let mut arguments: Vec<String> =
            function.is_method().then(|| "\"self\": self".into()).into_iter().collect();
        let mut keywords = Vec::new();
        if let Some(fields) = self.spread(function) {
            let pairs: Vec<String> = fields.iter().map(argument).collect();
            arguments.push(format!("{:?}: given({{{}}})", own[0].key, pairs.join(", ")));
            keywords.extend(fields.iter().map(|field| self.parameter(field)));
            own = &own[1..];
        }
        arguments.extend(own.iter().map(argument));
        let (mut parameters, all_by_keyword) = (Vec::new(), !keywords.is_empty());
        for field in own {
            let list = if field.is_required && !all_by_keyword { &mut parameters } else { &mut keywords };
            list.push(self.parameter(field));
        }
        if !keywords.is_empty() {
            parameters.extend(iter::once("*".into()).chain(keywords));
        }
        let (decorator, receiver) = match function.class() {
            None => ("", None),
            Some(_) if function.is_property => ("@property\n", Some("self")),
            Some(_) if function.is_method() || function.is_constructor() => ("", Some("self")),
            Some(_) => ("@staticmethod\n", None),
        };
        let parameters =
            receiver.map(String::from).into_iter().chain(parameters).collect::<Vec<_>>().join(", ");
        let call =
            |returns: &str| format!("call({:?}, {{{}}}, {returns})", function.name, arguments.join(", "));
        if function.is_constructor() {
            return format!("def __init__({parameters}) -> None:\n    super().__init__({})\n", call("int"));
        }
        let (name, returns) = (identifier(function.short_name()), self.spell(&function.returns));
        let value = match &function.returns {
            Type::Class(class) => format!("{class}._adopt({})", call("int")),
            _ => call(&returns),
        };
        let body = format!("{}answer: {returns} = {value}\nreturn answer\n", docstring(&function.doc));
        format!("{decorator}def {name}({parameters}) -> {returns}:\n{}", indent(&body))
    }

    /// A constructor takes the fields of a leading record as keywords.
    fn spread(&self, function: &Function) -> Option<&[Field]> {
        let Type::Named(name) = &function.parameters.first().filter(|_| function.is_constructor())?.of else {
            return None;
        };
        let Shape::Record(fields) = &self.interface.inputs[name].shape else { return None };
        Some(fields)
    }

    fn parameter(&self, field: &Field) -> String {
        let name = identifier(&field.key);
        match field.is_required {
            true => format!("{name}: {}", self.spell(&field.of)),
            false => format!("{name}: {} = None", self.spell(&nullable(&field.of))),
        }
    }

    fn spell(&self, of: &Type) -> String {
        match of {
            Type::Any => "Any".into(),
            Type::Null => "None".into(),
            Type::Boolean => "bool".into(),
            Type::Integer => "int".into(),
            Type::Number => "float".into(),
            Type::Text => "str".into(),
            Type::Time => "datetime".into(),
            Type::Bytes => "bytes".into(),
            Type::Named(name) => format!("{}{}", self.prefix, type_name(self.interface, name)),
            Type::Class(name) => name.clone(),
            Type::Nullable(inner) => format!("{} | None", self.spell(inner)),
            Type::List(inner) => format!("list[{}]", self.spell(inner)),
            Type::Map(inner) => format!("dict[str, {}]", self.spell(inner)),
            Type::Tuple(items) => {
                format!("tuple[{}]", items.iter().map(|item| self.spell(item)).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

/// `help()` shows a class's docstring, and not those of its fields.
fn with_attributes(doc: &str, fields: &[Field]) -> String {
    let line = |field: &Field| {
        format!("    {}: {}\n", identifier(&field.key), field.doc.replace('\n', "\n        "))
    };
    let lines: String = fields.iter().filter(|field| !field.doc.is_empty()).map(line).collect();
    if lines.is_empty() { doc.into() } else { format!("{doc}\n\nAttributes:\n{lines}") }
}

fn nullable(of: &Type) -> Type {
    if matches!(of, Type::Nullable(_)) { of.clone() } else { Type::Nullable(of.clone().into()) }
}

fn argument(field: &Field) -> String {
    let name = identifier(&field.key);
    format!("{:?}: {}", field.key, if field.of == Type::Any { format!("as_data({name})") } else { name })
}

fn identifier(key: &str) -> String {
    let name = key.to_snake_case();
    if KEYWORDS.contains(&name.as_str()) { name + "_" } else { name }
}

fn literal(value: &Value) -> String {
    match value {
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        other => other.to_string(),
    }
}

fn exports(mut names: Vec<String>) -> String {
    names.sort();
    format!("__all__ = [\n{}]\n", listed(&names))
}

fn listed(values: &[String]) -> String {
    values.iter().map(|value| format!("    {value:?},\n")).collect()
}

fn docstring(doc: &str) -> String {
    let escaped = doc.replace('\\', "\\\\").replace('"', "\\\"");
    if doc.is_empty() { escaped } else { format!("\"\"\"{escaped}\"\"\"\n") }
}

fn indent(text: &str) -> String {
    super::indent(text, "    ")
}
