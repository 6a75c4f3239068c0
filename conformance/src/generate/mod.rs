//! The files that are made from the core's types and functions.

mod python;
mod typescript;

use anyhow::Result;
use heck::ToUpperCamelCase;
use serde_json::{Map, Value, json};

use crate::interface::Interface;
use crate::pretty::pretty;

const NOTICE: &str = "Made from the core by `cargo xtask generate`. Do not edit.";

/// Each file's path from the workspace's folder, and its text.
pub fn files(interface: &Interface) -> Result<Vec<(&'static str, String)>> {
    Ok(vec![
        ("conformance/schemas/functions.json", functions(interface)),
        ("conformance/schemas/input.json", schemas("What planward reads", &interface.input_schemas)),
        ("conformance/schemas/output.json", schemas("What planward writes", &interface.output_schemas)),
        ("bindings-typescript/src/generated/types.ts", typescript::types(interface)),
        ("bindings-typescript/src/generated/shapes.ts", typescript::shapes(interface)),
        ("bindings-typescript/src/generated/functions.ts", typescript::functions(interface)),
        ("bindings-python/python/planward/_types.py", python::types(interface)),
        ("bindings-python/python/planward/_functions.py", python::functions(interface)),
    ])
}

fn schemas(title: &str, definitions: &Map<String, Value>) -> String {
    let dialect = "https://json-schema.org/draft/2020-12/schema";
    pretty(&json!({ "$schema": dialect, "$comment": NOTICE, "title": title, "$defs": definitions })) + "\n"
}

fn functions(interface: &Interface) -> String {
    let pointing_to = |file: &str, schema: &schemars::Schema| -> Value {
        let text = schema.as_value().to_string().replace("\"#/", &format!("\"{file}#/"));
        text.parse().unwrap_or_default()
    };
    let functions = interface.signatures.iter().zip(&interface.functions).map(|(signature, function)| {
        let parameters = signature.parameters.iter().zip(&function.parameters).map(|((name, schema), field)| {
            json!({ "name": name, "required": field.is_required, "schema": pointing_to("input.json", schema) })
        });
        let entry = json!({
            "description": function.doc,
            "property": function.is_property,
            "parameters": parameters.collect::<Value>(),
            "returns": pointing_to("output.json", &signature.returns),
        });
        (function.name.to_owned(), entry)
    });
    pretty(&functions.collect()) + "\n"
}

/// What a binding calls a type. `Plan` is the class there, so its record is `PlanData`.
fn type_name(interface: &Interface, name: &str) -> String {
    let is_taken =
        name == "Error" || interface.functions.iter().any(|function| function.class() == Some(name));
    if is_taken { format!("{name}Data") } else { name.into() }
}

/// `ArchiveBranchAction`, for the variant `archiveBranch` of `Action`.
fn variant_name(interface: &Interface, union: &str, tag: &str) -> String {
    let name = format!("{}{union}", tag.to_upper_camel_case());
    let is_taken = interface.inputs.contains_key(&name) || interface.outputs.contains_key(&name);
    if is_taken { name + "Variant" } else { name }
}

fn indent(text: &str, margin: &str) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".into() } else { format!("{margin}{line}\n") }).collect()
}
