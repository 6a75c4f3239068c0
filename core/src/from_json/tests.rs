use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::*;

#[derive(Debug, Deserialize, FromJson, PartialEq)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Sample {
    first_name: String,
    age: Option<u8>,
    #[serde(default)]
    shapes: Vec<Shape>,
    #[serde(default = "seven")]
    limit: u32,
    #[serde(default)]
    marks: BTreeMap<String, Mark>,
}

fn seven() -> u32 {
    7
}

#[derive(Debug, Deserialize, FromJson, PartialEq)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Shape {
    Dot,
    Line {
        end_points: (i32, i32),
        #[serde(flatten)]
        style: Style,
    },
}

#[derive(Debug, Default, Deserialize, FromJson, PartialEq)]
#[serde(default)]
struct Style {
    bold: bool,
    width: f64,
}

#[derive(Debug, Deserialize, FromJson, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Mark {
    NoMark,
    Text(String),
}

const SAMPLE: &str = r#"{"firstName":"Zo\u00eb","age":3,"limit":1,"marks":{"a":"no_mark","b":{"text":"x"}},
    "shapes":[{"type":"dot"},{"endPoints":[1,-2],"type":"line","bold":true,"width":0.5}]}"#;

/// The value with one part removed, or replaced by something else.
fn damaged(value: &Value, random: &mut fastrand::Rng) -> Value {
    let others = ["null", "true", "300", "-1", "1.5", "\"dot\"", "\"\"", "{}", "{\"x\":1}"];
    let mut value = value.clone();
    match &mut value {
        Value::Object(members) if !members.is_empty() && random.u8(..5) > 0 => {
            let key = random.choice(members.keys()).unwrap().clone();
            let member = members.remove(&key).unwrap();
            if random.u8(..4) > 0 {
                members.insert(key, damaged(&member, random));
            }
        }
        Value::Array(items) if !items.is_empty() && random.u8(..5) > 0 => {
            let item = random.choice(items.iter_mut()).unwrap();
            *item = damaged(item, random);
        }
        _ => value = random.choice(others).unwrap().parse().unwrap(),
    }
    value
}

#[test]
fn it_takes_and_refuses_what_serde_does() {
    let (sample, mut random) = (SAMPLE.parse().unwrap(), fastrand::Rng::with_seed(1));
    let mut taken = 0;
    for _ in 0..2000 {
        let json = damaged(&damaged(&sample, &mut random), &mut random).to_string();
        let ours = read::<Sample>(&json).ok();
        assert_eq!(ours, serde_json::from_str(&json).ok(), "{json}");
        taken += usize::from(ours.is_some());
    }
    assert!((20..1980).contains(&taken), "{taken}");
}

#[test]
fn the_first_fault_is_named_with_its_place() {
    for (good, bad, fault) in [
        ("[1,-2]", r#"[1,"2"]"#, r#"shapes[1].endPoints[1]: invalid type: string "2", expected i32"#),
        ("[1,-2]", "[1]", "shapes[1].endPoints: expected 2 entries"),
        (r#""dot""#, r#""ring""#, "shapes[0].type: unknown variant `ring`, expected `dot` or `line`"),
        (r#""no_mark""#, "1", "marks.a: invalid type: integer `1`, expected a name"),
        (r#""age":3"#, r#""age":3,"age":4"#, "duplicate field `age`"),
        (r#""firstName":"Zo\u00eb","#, "", "missing field `firstName`"),
    ] {
        assert_eq!(read::<Sample>(&SAMPLE.replace(good, bad)).unwrap_err(), fault);
    }
}

#[test]
fn a_raw_value_keeps_its_text() {
    let raw: Vec<Box<RawValue>> = read(r#"[{"b": 1e400, "a": 1.10}]"#).unwrap();
    assert_eq!(raw[0].get(), r#"{"b": 1e400, "a": 1.10}"#);
}

#[test]
fn deep_nesting_is_refused_and_does_not_overflow_the_stack() {
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    assert!(read::<Vec<Value>>(&deep).unwrap_err().contains("recursion limit"));
}
