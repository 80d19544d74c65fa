//! The native format as a JSON Schema, for editors.

use super::VERSION;
use runehold_world::Area;
use runehold_world::template::{Definitions, Described};
use serde_json::{Value, json};

/// Describes a native area file. Each record is under `$defs`, by its type's name. A name that the ruleset defines
/// has `x-name`, which says of what kind.
pub fn json_schema() -> Value {
    let mut definitions = Definitions::new();
    Area::describe(&mut definitions);
    let mut area = definitions.shift_remove("Area").unwrap_or_default();
    if let Some(fields) = area["properties"].as_object_mut() {
        fields.shift_remove("key");
        fields.shift_insert(0, "version".to_owned(), json!({ "const": VERSION }));
    }
    area["$schema"] = json!("https://json-schema.org/draft/2020-12/schema");
    area["title"] = json!("A Runehold area");
    area["$defs"] = definitions.into();
    area
}
