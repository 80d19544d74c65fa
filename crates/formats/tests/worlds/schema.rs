//! The JSON Schema is held to what the reader takes and the writer gives.

use crate::*;
use runehold_formats::{json_schema, write_area};
use runehold_world::Area;
use serde_json::{Value, json};

fn resolved<'a>(schema: &'a Value, whole: &'a Value) -> &'a Value {
    schema["$ref"].as_str().map_or(schema, |path| whole.pointer(&path[1..]).unwrap())
}

/// A value with every field, and in its lists every alternative, that a schema allows.
fn fullest(schema: &Value, whole: &Value) -> Vec<Value> {
    let schema = resolved(schema, whole);
    let one = |schema: &Value| fullest(schema, whole).pop().unwrap();
    if let Some(choices) = schema["oneOf"].as_array() {
        return choices.iter().map(one).collect();
    }
    vec![match (schema["type"].as_str(), schema["prefixItems"].as_array(), schema["properties"].as_object()) {
        (_, Some(parts), _) => parts.iter().map(one).collect(),
        (_, _, Some(fields)) => fields.iter().map(|(key, field)| (key.clone(), one(field))).collect(),
        (Some("array"), ..) => fullest(&schema["items"], whole).into(),
        (Some("object"), ..) => json!({"word": one(&schema["additionalProperties"])}),
        (Some("integer"), ..) => json!(7),
        (Some("boolean"), ..) => json!(true),
        _ if schema["const"] != Value::Null => schema["const"].clone(),
        _ => schema["enum"]
            .as_array()
            .map_or(json!("word"), |words| words.iter().rfind(|&word| *word != schema["default"]).unwrap().clone()),
    }]
}

#[test]
fn all_that_it_allows_is_read_and_written_back() {
    let schema = json_schema();
    let mut area = fullest(&schema, &schema).remove(0);
    let text = toml::to_string(&area).unwrap();
    assert_eq!(area.as_object_mut().unwrap().shift_remove("version"), Some(json!(1)));
    let read: Area = serde_json::from_value(area.clone()).unwrap();
    assert_eq!(json!(read), area);
    assert_eq!(errors(&world(&[("areas/all.toml", &text)])), [] as [&Diagnostic; 0]);
    assert_eq!(write_area(&read).unwrap().parse::<toml::Table>(), text.parse());
}

#[test]
fn it_has_every_field_that_the_reader_takes() {
    let schema = json_schema();
    let area = fullest(&schema, &schema).remove(0);
    let mut places: Vec<_> = ["room", "mob", "item"].map(|sort| format!("/{sort}/0")).into();
    let mut compared = 0;
    places.extend((0..6).map(|index| format!("/resets/{index}")));
    while let Some(place) = places.pop() {
        let mut spoilt = area.clone();
        spoilt.as_object_mut().unwrap().remove("version");
        let record = spoilt.pointer_mut(&place).unwrap();
        if record.is_array() {
            places.push(format!("{place}/0"));
        }
        let Some(record) = record.as_object_mut() else { continue };
        let described: Vec<_> = record.keys().cloned().collect();
        places.extend(described.iter().map(|key| format!("{place}/{key}")));
        record.insert("unheard_of".into(), json!(1));
        // The reader lists what it would have taken.
        let refusal = serde_json::from_value::<Area>(spoilt).err().map(|error| error.to_string()).unwrap_or_default();
        for taken in refusal.split('`').skip(3).step_by(2).filter(|_| refusal.starts_with("unknown field")) {
            assert!(described.iter().any(|key| key == taken), "{place} lacks {taken}");
            compared += 1;
        }
    }
    assert!(compared > 150, "{compared}");
    let variants = |refusal: serde_json::Error| refusal.to_string().matches('`').count() / 2 - 1;
    let choices = |list: &Value| list["items"]["oneOf"].as_array().unwrap().len();
    let reset = serde_json::from_value::<runehold_world::template::Reset>(json!({"do": "x"})).unwrap_err();
    let modifier = serde_json::from_value::<runehold_world::Modifier>(json!({"x": 1})).unwrap_err();
    assert_eq!(variants(reset), choices(&schema["properties"]["resets"]));
    assert_eq!(variants(modifier), choices(&schema["$defs"]["ItemTemplate"]["properties"]["modifiers"]));
}
