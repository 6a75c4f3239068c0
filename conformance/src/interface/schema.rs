//! Reads the JSON Schemas that schemars writes.

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value};

use super::{Definition, Definitions, Field, Shape, Type, Variant};

type Schemas = Map<String, Value>;

/// The definitions that `roots` lead to. One that is only ever flattened into others is not among them.
pub(super) fn reachable<'a>(schemas: &Schemas, roots: impl Iterator<Item = &'a Type>) -> Result<Definitions> {
    let mut waiting: Vec<String> = roots.flat_map(Type::names).map(str::to_owned).collect();
    let mut found = Definitions::new();
    while let Some(name) = waiting.pop() {
        // `Event` is not written, but the choices that are written hold one.
        let Some(schema) = schemas.get(&name).filter(|_| !found.contains_key(&name)) else { continue };
        let shape = shape_of(schemas, schema).with_context(|| format!("in the type {name}"))?;
        waiting.extend(shape.types().into_iter().flat_map(Type::names).map(str::to_owned));
        found.insert(name, Definition { doc: doc_with_literals(schema), shape });
    }
    Ok(found)
}

pub(super) fn type_of(schema: &Value) -> Result<Type> {
    if let Some(class) = schema["class"].as_str() {
        return Ok(Type::Class(class.into()));
    }
    if let Some(name) = reference(schema) {
        return Ok(match name {
            "Timestamp" => Type::Time,
            "Bytes" => Type::Bytes,
            // An event's envelope is optional, so a bare kind can be applied as it is.
            "EventKind" => Type::Named("Event".into()),
            _ => Type::Named(name.into()),
        });
    }
    match (items(&schema["anyOf"]), items(&schema["type"])) {
        ([inner, null], _) if null["type"] == "null" => Ok(Type::Nullable(type_of(inner)?.into())),
        ([], [kind, null]) if null == "null" => Ok(Type::Nullable(of_kind(kind, schema)?.into())),
        ([], []) => of_kind(&schema["type"], schema),
        _ => bail!("no binding can tell the alternatives of {schema} apart"),
    }
}

fn of_kind(kind: &Value, schema: &Value) -> Result<Type> {
    Ok(match kind.as_str() {
        None => Type::Any,
        Some("null") => Type::Null,
        Some("boolean") => Type::Boolean,
        Some("integer") => Type::Integer,
        Some("number") => Type::Number,
        Some("string") => Type::Text,
        Some("array") => match items(&schema["prefixItems"]) {
            [] => Type::List(type_of(&schema["items"])?.into()),
            parts => Type::Tuple(parts.iter().map(type_of).collect::<Result<_>>()?),
        },
        Some(_) => {
            ensure!(schema["properties"].is_null(), "this object needs a name: {schema}");
            Type::Map(type_of(&schema["additionalProperties"])?.into())
        }
    })
}

fn shape_of(schemas: &Schemas, schema: &Value) -> Result<Shape> {
    if let Some(literals) = literals(schema) {
        return Ok(Shape::Literals(literals));
    }
    let alternatives = items(&schema["oneOf"]);
    let is_map = schema["additionalProperties"].is_object();
    if alternatives.is_empty() && (schema["type"] != "object" || is_map) {
        return type_of(schema).map(Shape::Alias);
    }
    let shared = fields(schemas, schema)?;
    let Some(first) = alternatives.first() else { return Ok(Shape::Record(shared)) };
    const UNTAGGED: &str = "an enum with data needs #[serde(tag = \"type\")]";
    let (tag, _) = properties(first).find(|(_, value)| value["const"].is_string()).context(UNTAGGED)?;
    let variants = alternatives.iter().map(|alternative| {
        let mut fields = fields(schemas, alternative)?;
        fields.retain(|field| field.key != *tag);
        fields.extend(shared.iter().cloned());
        let tag = alternative["properties"][tag]["const"].as_str().context(UNTAGGED)?.into();
        Ok(Variant { tag, doc: doc_of(alternative), fields })
    });
    Ok(Shape::Union { tag: tag.clone(), variants: variants.collect::<Result<_>>()? })
}

fn literals(schema: &Value) -> Option<Vec<String>> {
    let text = |value: &Value| value.as_str().map(str::to_owned);
    match (items(&schema["enum"]), items(&schema["oneOf"])) {
        ([], []) => Some(vec![text(&schema["const"])?]),
        (values, []) => values.iter().map(text).collect(),
        (_, groups) => Some(groups.iter().map(literals).collect::<Option<Vec<_>>>()?.concat()),
    }
}

/// An object's own fields and those of the record that it wraps, by key.
fn fields(schemas: &Schemas, schema: &Value) -> Result<Vec<Field>> {
    let mut fields = Vec::new();
    if let Some(name) = reference(schema) {
        ensure!(schemas[name]["oneOf"].is_null(), "a variant cannot wrap the enum {name}: give it a field");
        fields = self::fields(schemas, &schemas[name])?;
    }
    for (key, property) in properties(schema) {
        fields.push(Field {
            key: key.clone(),
            doc: doc_of(property),
            of: type_of(property).with_context(|| format!("in the field {key}"))?,
            is_required: items(&schema["required"]).iter().any(|required| required == key),
            default: property.get("default").cloned(),
        });
    }
    fields.sort_by(|first, second| first.key.cmp(&second.key));
    Ok(fields)
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn reference(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix("#/$defs/")
}

fn doc_of(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().into()
}

/// A type's description, with a list of its literals' own. Neither language has a place for those.
fn doc_with_literals(schema: &Value) -> String {
    let line = |literal: &Value| {
        let (value, doc) = (literal["const"].as_str()?, literal["description"].as_str()?);
        Some(format!("\n- `{value}`: {}", doc.replace('\n', "\n  ")))
    };
    let list: String = items(&schema["oneOf"]).iter().filter_map(line).collect();
    if list.is_empty() { doc_of(schema) } else { format!("{}\n{list}", doc_of(schema)).trim_start().into() }
}
